package weir.processing;

import static java.util.Objects.requireNonNull;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterJson;
import weir.catalog.Ledger;
import weir.catalog.Tallies;
import weir.catalog.Tally;
import weir.log.Log;
import weir.log.Topics;
import weir.pipeline.PipelineVersions;
import weir.record.Counts;
import weir.record.Fate;
import weir.store.RecordStore;

/// Settles one batch. Every step but the last may be repeated after a crash, with the same outcome.
///
/// 1. Claim the offsets, which fixes the version of the rules.
/// 2. Write the store, which tells a redelivery from a duplicate by the log position.
/// 3. Write the topics that follow.
/// 4. Move the positions, and add the counts and dead letters, in one transaction.
final class Settler {
  private final Log log;
  private final RecordStore store;
  private final Ledger ledger;
  private final PipelineVersions pipelines;
  private final InstantSource clock;
  private final Copies copies;

  Settler(
      Log log,
      RecordStore store,
      Catalog catalog,
      PipelineVersions pipelines,
      InstantSource clock) {
    this.log = log;
    this.store = store;
    this.ledger = catalog.ledger();
    this.pipelines = pipelines;
    this.clock = clock;
    this.copies = new Copies(store, catalog);
  }

  /// Returns the ranges that have settled.
  ///
  /// @throws Lease.Lost if another worker has taken a partition of the batch
  /// @throws Outage if a server is away
  List<Ledger.Range> settle(List<Part> batch) {
    var parts = claim(batch);
    var all = new ArrayList<Item>();
    parts.forEach(part -> all.addAll(part.items()));
    var items = copies.withoutStaleReplays(all);

    copies.markBeforeStoring(items);
    var processed = new ProcessedData(parts, items, log.maxMessageBytes(Topics.PROCESSED));
    store(items);
    copies.markAfterStoring(items);

    var entry = account(parts, items);
    publish(entry);
    log.appendAndWait(processed.ofStored());
    ledger.settle(entry);
    BatchLog.settled(entry, items);
    return entry.ranges();
  }

  private List<Part> claim(List<Part> parts) {
    var fresh = parts.stream().filter(part -> !part.isRedo()).map(Part::range).toList();
    long version = ledger.claim(fresh);
    return parts.stream()
        .map(part ->
            part.isRedo() || part.rules().version() == version
                ? part
                : part.cleanedWith(pipelines.at(version), clock.instant()))
        .toList();
  }

  private void store(List<Item> items) {
    var kept = items.stream().filter(Item::isStored).toList();
    if (!kept.isEmpty()) {
      var fates = store.write(kept.stream().map(item -> requireNonNull(item.record)).toList());
      for (int i = 0; i < kept.size(); i++) {
        kept.get(i).fate = fates.get(i);
      }
    }
  }

  private Ledger.Entry account(List<Part> parts, List<Item> items) {
    var now = clock.instant();
    var entry =
        new Ledger.Entry(
            parts.stream().map(Part::range).toList(),
            new Tallies(),
            new ArrayList<>(),
            new ArrayList<>());
    for (var item : items) {
      var counts = item.replayOf == null ? Counts.of(item.fate) : Counts.ofReplay(item.fate);
      long time = item.ingestedAt().toEpochMilli();
      entry
          .tallies()
          .add(
              item.message.position().partition().number(),
              item.envelope.source(),
              item.envelope.batch(),
              new Tally(counts, time, time));
      if (item.fate instanceof Fate.DeadLetter failure) {
        (item.replayOf == null ? entry.failed() : entry.replayed())
            .add(item.deadLetter(failure, now));
      } else if (item.replayOf != null) {
        entry.replayed().add(item.replayOf.resolved());
      }
    }
    return entry;
  }

  private void publish(Ledger.Entry entry) {
    var open =
        Stream.concat(entry.failed().stream(), entry.replayed().stream())
            .filter(letter -> letter.status().state() == DeadLetter.State.OPEN);
    int maxBytes = log.maxMessageBytes(Topics.DEAD_LETTERS);
    log.appendAndWait(open.map(letter -> DeadLetterJson.message(letter, maxBytes)).toList());
  }
}
