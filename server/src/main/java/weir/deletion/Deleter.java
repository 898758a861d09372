package weir.deletion;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterChanges;
import weir.catalog.DeadLetterSelection;
import weir.catalog.Deletions.Deletion;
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

  /// A deletion that is this old and not finished is taken to have been cut short.
  private static final Duration ABANDONED_AFTER = Duration.ofSeconds(10);

  private final RecordStore store;
  private final Catalog catalog;
  private final LatestRecords latest;
  private final Settlement settlement;
  private final PipelineVersions pipelines;
  private final InstantSource clock;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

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
  }

  /// How many stored records the request would delete.
  long count(String source, @Nullable String batch, @Nullable String condition)
      throws InterruptedException {
    awaitLogged();
    return store.count(selection(Selection.Source.named(source), batch, condition));
  }

  /// Returns how many stored records it deleted.
  long delete(String source, @Nullable String batch, @Nullable String condition, String author)
      throws InterruptedException {
    awaitLogged();
    var deletion =
        new Deletion(
            UUID.randomUUID().toString(), source, batch, condition, author, clock.instant());
    running.add(deletion.id());
    try {
      catalog.deletions().begin(deletion);
      // Other producers' clocks may run ahead, so the source's own last time is the bound.
      var state = catalog.sources().snapshot().byName().get(source);
      return carryOut(
          deletion,
          Instant.ofEpochMilli(
              Math.max(
                  deletion.requestedAt().toEpochMilli(),
                  state == null ? 0 : state.tally().lastIngestedAt())));
    } finally {
      running.remove(deletion.id());
    }
  }

  public void finishAbandoned() {
    for (var deletion : catalog.deletions().unfinished(clock.instant().minus(ABANDONED_AFTER))) {
      try {
        if (!running.contains(deletion.id())) {
          carryOut(deletion, deletion.requestedAt());
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private long carryOut(Deletion deletion, Instant upTo) throws InterruptedException {
    // Originals go first, while the stored records are still there to say which of them match.
    var originals = new Originals(deletion, upTo, store, pipelines.current().join().pipeline());
    if (eraseDeadLetters(deletion, upTo, originals)) {
      awaitLogged();
    }
    latest.forget(
        deletion.source(),
        envelope -> !originals.among(List.of(envelope), value -> value).isEmpty());

    var source =
        new Selection.Source(
            deletion.source(), Selection.Source.named(deletion.source()).first(), upTo, null);
    long deleted =
        store.delete(
            selection(source, deletion.batch(), deletion.condition()),
            gone -> catalog.deletions().count(gone.source(), gone.batch(), gone.count()));
    catalog.deletions().finish(deletion);
    return deleted;
  }

  /// Returns whether it stopped a replay, whose copy may be settling just now.
  private boolean eraseDeadLetters(Deletion deletion, Instant upTo, Originals originals) {
    var author = new DeadLetterChanges.Author(deletion.requestedBy(), clock.instant());
    var replaying = new AtomicBoolean();
    catalog
        .deadLetterQueries()
        .forEach(
            new DeadLetterSelection()
                .source(new SourcePattern(deletion.source()))
                .batch(deletion.batch())
                .between(null, upTo.plusMillis(1)),
            letters -> {
              var doomed =
                  deletion.condition() == null
                      ? letters
                      : originals.among(letters, letter -> letter.original().value());
              catalog.deadLetterChanges().erase(doomed, author);
              if (doomed.stream()
                  .anyMatch(letter -> letter.status().state() == DeadLetter.State.REPLAYING)) {
                replaying.set(true);
              }
            });
    return replaying.get();
  }

  private static Selection selection(
      Selection.Source source, @Nullable String batch, @Nullable String condition) {
    return Selection.of(List.of(source))
        .inBatch(batch)
        .matching(condition == null ? null : Where.parse(condition));
  }

  private void awaitLogged() throws InterruptedException {
    if (!settlement.await(settlement.logged(), MAX_WAIT)) {
      throw new Problem(
          503,
          "not_settled",
          "Records that are already on the log have not settled within a minute, and could be among those to delete. Try again when processing has caught up.");
    }
  }
}
