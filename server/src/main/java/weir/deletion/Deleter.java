package weir.deletion;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.catalog.Catalog;
import weir.catalog.DeadLetterChanges;
import weir.catalog.DeadLetterSelection;
import weir.catalog.Deletions.Deletion;
import weir.concurrent.Chore;
import weir.fault.Problem;
import weir.pipeline.PipelineVersions;
import weir.record.SourcePattern;
import weir.settlement.Settlement;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.where.Where;

/// Removes records from every place that Weir serves them from. Each step can be repeated, so a
/// deletion that was cut short is finished by running it again.
public final class Deleter {
  private static final Duration MAX_WAIT = Duration.ofSeconds(60);

  private static final String TRY_AGAIN = "Try again when processing has caught up.";

  private static final Duration HEARTBEAT = Duration.ofSeconds(2);

  /// A deletion without a heartbeat for this long is taken to have been cut short.
  private static final Duration ABANDONED_AFTER = Duration.ofSeconds(10);

  private final RecordStore store;
  private final Catalog catalog;
  private final LatestRecords latest;
  private final Settlement settlement;
  private final PipelineVersions pipelines;
  private final InstantSource clock;
  private final Remover remover;

  public Deleter(
      RecordStore store,
      Catalog catalog,
      LatestRecords latest,
      Settlement settlement,
      PipelineVersions pipelines,
      InstantSource clock) {
    this.store = store;
    this.catalog = catalog;
    this.latest = latest;
    this.settlement = settlement;
    this.pipelines = pipelines;
    this.clock = clock;
    this.remover = new Remover(store, catalog.removals());
  }

  /// How many stored records the request would delete.
  long count(String source, @Nullable String batch, @Nullable String condition)
      throws InterruptedException {
    awaitLogged(TRY_AGAIN);
    return store.count(selection(Selection.Source.named(source), batch, condition));
  }

  /// Returns how many stored records it deleted.
  long delete(String source, @Nullable String batch, @Nullable String condition, String author)
      throws InterruptedException {
    awaitLogged(TRY_AGAIN);
    var now = clock.instant();
    // Other producers' clocks may run ahead, so the source's own last time is the bound.
    var state = catalog.sources().snapshot().byName().get(source);
    var upTo =
        Instant.ofEpochMilli(
            Math.max(now.toEpochMilli(), state == null ? 0 : state.tally().lastIngestedAt()));
    var deletion =
        new Deletion(UUID.randomUUID().toString(), source, batch, condition, author, now, upTo);
    catalog.deletions().begin(deletion);
    return carryOut(deletion);
  }

  /// Finishes the deletions and the expiry that a crash or an outage cut short.
  public void finishAbandoned() {
    remover.finishPending();
    try {
      for (var deletion : catalog.deletions().abandoned(clock.instant().minus(ABANDONED_AFTER))) {
        carryOut(deletion);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private long carryOut(Deletion deletion) throws InterruptedException {
    var deletions = catalog.deletions();
    try (var _ =
        Chore.every(HEARTBEAT, "deleting", () -> deletions.beat(deletion, clock.instant()))) {
      // Originals go first, while the stored records are still there to say which of them match.
      var originals = new Originals(deletion, store, pipelines.current().join().pipeline());
      eraseDeadLetters(deletion, originals);
      // A replay that was just stopped may be settling, as may a copy that knew of no deletion.
      awaitLogged("The deletion has begun, and finishes by itself when processing has caught up.");
      latest.forget(
          deletion.source(),
          envelope -> !originals.among(List.of(envelope), value -> value).isEmpty());
      var source =
          new Selection.Source(
              deletion.source(),
              Selection.Source.named(deletion.source()).first(),
              deletion.upTo(),
              null);
      remover.remove(selection(source, deletion.batch(), deletion.condition()), deletion);
      return deletions.finish(deletion);
    }
  }

  private void eraseDeadLetters(Deletion deletion, Originals originals) {
    var author = new DeadLetterChanges.Author(deletion.requestedBy(), clock.instant());
    catalog
        .deadLetterQueries()
        .forEach(
            new DeadLetterSelection()
                .source(new SourcePattern(deletion.source()))
                .batch(deletion.batch())
                .between(null, deletion.upTo().plusMillis(1)),
            letters -> {
              var doomed =
                  deletion.condition() == null
                      ? letters
                      : originals.among(letters, letter -> letter.original().value());
              catalog.deadLetterChanges().erase(doomed, author);
            });
  }

  private static Selection selection(
      Selection.Source source, @Nullable String batch, @Nullable String condition) {
    return Selection.of(List.of(source))
        .inBatch(batch)
        .matching(condition == null ? null : Where.parse(condition));
  }

  private void awaitLogged(String advice) throws InterruptedException {
    if (!settlement.await(settlement.logged(), MAX_WAIT)) {
      throw new Problem(
          503,
          "not_settled",
          "Records that are already on the log have not settled within a minute, and could be among those to delete. "
              + advice);
    }
  }
}
