package weir.processing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetters;
import weir.catalog.Deletions;
import weir.log.Headers;
import weir.record.Digests;
import weir.record.Fate;
import weir.store.RecordRef;
import weir.store.RecordStore;
import weir.value.Json;
import weir.where.Where;

/// Finds the messages of a batch that are further copies of something already settled.
///
/// The store itself spots a second copy of a stored record. This covers the rest, so that a copy
/// gets no fate of its own even if the rules have changed since the first one, or it has been
/// deleted.
final class Copies {
  private final RecordStore store;
  private final DeadLetters deadLetters;
  private final Deletions deletions;

  Copies(RecordStore store, Catalog catalog) {
    this.store = store;
    this.deadLetters = catalog.deadLetters();
    this.deletions = catalog.deletions();
  }

  /// Ties each replay to its dead letter, and leaves out those whose letter has moved on.
  List<Item> withoutStaleReplays(List<Item> items) {
    var replays =
        items.stream()
            .map(Copies::replayHeader)
            .filter(Objects::nonNull)
            .map(Headers::replayedId)
            .collect(toSet());
    if (replays.isEmpty()) {
      return items;
    }
    var awaited = new HashMap<String, DeadLetter>();
    for (var letter : deadLetters.find(replays).values()) {
      if (letter.status().state() == DeadLetter.State.REPLAYING) {
        awaited.put(Headers.replay(letter.id(), letter.attempt()), letter);
      }
    }
    var current = new ArrayList<Item>();
    for (var item : items) {
      var header = replayHeader(item);
      item.replayOf = header == null ? null : awaited.remove(header);
      if (header == null || item.replayOf != null) {
        current.add(item);
      }
    }
    return current;
  }

  private static @Nullable String replayHeader(Item item) {
    return item.message.headers().get(Headers.REPLAY);
  }

  /// Before the store is written: copies of dead letters, and retries of deleted records.
  void markBeforeStoring(List<Item> items) {
    var suspects =
        items.stream().filter(item -> item.replayOf == null && item.mayBeCopy()).toList();
    if (!suspects.isEmpty()) {
      var sources =
          deadLetters.sourcesWithAny(
              suspects.stream().map(item -> item.envelope.source()).collect(toSet()));
      markDeadLettered(
          suspects.stream().filter(item -> sources.contains(item.envelope.source())).toList());
      markDeleted(suspects.stream().filter(item -> item.isRetry() && item.isStored()).toList());
    }
  }

  /// After the store is written: copies that did not reach it, of what is stored or is a dead
  /// letter.
  void markAfterStoring(List<Item> items) {
    markStored(items.stream().filter(item -> item.record == null && item.mayBeCopy()).toList());
    markDeadLettered(
        items.stream()
            .filter(item -> item.replayOf == null && item.fate instanceof Fate.DeadLetter)
            .toList());
  }

  private void markDeadLettered(List<Item> items) {
    var ids = items.stream().map(Item::deadLetterId).toList();
    var taken = new HashSet<>(deadLetters.existing(ids));
    for (int i = 0; i < items.size(); i++) {
      var item = items.get(i);
      if (taken.contains(ids.get(i))) {
        item.fate = Fate.DUPLICATE;
      } else if (item.fate instanceof Fate.DeadLetter) {
        taken.add(ids.get(i));
      }
    }
  }

  private void markDeleted(List<Item> retries) {
    var oldest = retries.stream().map(Item::ingestedAt).min(Comparator.naturalOrder());
    for (var deletion : oldest.map(deletions::since).orElse(List.of())) {
      var where = deletion.condition() == null ? null : Where.parse(deletion.condition());
      for (var item : retries) {
        var record = requireNonNull(item.record);
        if (record.source().equals(deletion.source())
            && !record.ingestedAt().isAfter(deletion.requestedAt())
            && (deletion.batch() == null || deletion.batch().equals(record.batch()))
            && (where == null || where.matches(Json.read(record.payload())))) {
          item.fate = Fate.DUPLICATE;
        }
      }
    }
  }

  private void markStored(List<Item> items) {
    if (items.isEmpty()) {
      return;
    }
    var found = store.find(items.stream().map(Copies::ref).toList());
    for (var item : items) {
      var stored = found.get(ref(item));
      if (stored != null && (stored.digest() == item.digest || stored.digest() == Digests.NONE)) {
        item.fate = Fate.DUPLICATE;
      }
    }
  }

  private static RecordRef ref(Item item) {
    return new RecordRef(item.envelope.source(), requireNonNull(item.envelope.recordId()));
  }
}
