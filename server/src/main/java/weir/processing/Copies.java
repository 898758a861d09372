package weir.processing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetters;
import weir.catalog.Deletions;
import weir.catalog.IdempotencyKeys;
import weir.catalog.Tombstones;
import weir.log.Headers;
import weir.record.Digests;
import weir.record.Fate;
import weir.store.RecordRef;
import weir.store.RecordStore;

/// Finds the messages of a batch that are further copies of something already settled.
///
/// The store itself spots a second copy of a stored record. This covers the rest, so that a copy
/// gets no fate of its own even if the rules have changed since the first one, or it has been
/// deleted.
final class Copies {
  private final RecordStore store;
  private final DeadLetters deadLetters;
  private final Deletions deletions;
  private final Tombstones tombstones;
  private final IdempotencyKeys keys;

  Copies(RecordStore store, Catalog catalog) {
    this.store = store;
    this.deadLetters = catalog.deadLetters();
    this.deletions = catalog.deletions();
    this.tombstones = catalog.tombstones();
    this.keys = catalog.idempotencyKeys();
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

  /// Before the store is written: copies of dead letters and of deleted records.
  void markBeforeStoring(List<Item> items) {
    markRetried(items);
    var suspects = items.stream().filter(Item::mayBeCopy).toList();
    if (!suspects.isEmpty()) {
      var sources = suspects.stream().map(item -> item.envelope.source()).collect(toSet());
      markDeleted(ofSources(deletions.lastOf(sources).keySet(), suspects));
      markDeadLettered(
          ofSources(deadLetters.sourcesWithAny(sources), suspects).stream()
              .filter(item -> item.replayOf == null)
              .toList());
    }
  }

  // A first attempt bears no mark, although its retry may have overtaken it on another node.
  private void markRetried(List<Item> items) {
    if (items.isEmpty()) {
      return;
    }
    var times = Lists.transform(items, Item::ingestedAt);
    var retried = keys.retriedBetween(Collections.min(times), Collections.max(times));
    if (!retried.isEmpty()) {
      items.forEach(item -> item.retried = retried.contains(item.ingestedAt()));
    }
  }

  private static List<Item> ofSources(Set<String> sources, List<Item> items) {
    return items.stream().filter(item -> sources.contains(item.envelope.source())).toList();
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

  private void markDeleted(List<Item> items) {
    // A record gets its tombstone before it leaves the store, so looking in this order cannot miss
    // one that is being deleted just now.
    markStored(items);
    var ids = items.stream().map(Copies::tombstoneIds).toList();
    var deleted = tombstones.among(ids.stream().flatMap(List::stream).toList());
    for (int i = 0; i < items.size(); i++) {
      if (ids.get(i).stream().anyMatch(deleted::contains)) {
        items.get(i).fate = Fate.DUPLICATE;
      }
    }
  }

  private static List<String> tombstoneIds(Item item) {
    var ref = ref(item);
    return LongStream.of(item.digest, Digests.NONE)
        .distinct()
        .mapToObj(digest -> Tombstones.idOf(ref.source(), ref.recordId(), digest))
        .toList();
  }

  private void markStored(List<Item> items) {
    if (items.isEmpty()) {
      return;
    }
    var found = store.find(items.stream().map(Copies::ref).toList());
    for (var item : items) {
      var stored = found.get(ref(item));
      if (stored != null
          && !stored.position().equals(item.message.position())
          && (stored.digest() == item.digest || stored.digest() == Digests.NONE)) {
        item.fate = Fate.DUPLICATE;
      }
    }
  }

  private static RecordRef ref(Item item) {
    return new RecordRef(item.envelope.source(), requireNonNull(item.envelope.recordId()));
  }
}
