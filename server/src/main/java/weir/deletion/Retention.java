package weir.deletion;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weir.catalog.Catalog;
import weir.catalog.DeadLetterSelection;
import weir.catalog.SourceState;
import weir.pipeline.PipelineVersions;
import weir.record.SourcePattern;
import weir.store.RecordStore;
import weir.store.Selection;

/// Removes the records and dead letters that have outlived their source's `retention`. For one
/// thread.
public final class Retention implements Runnable {
  public static final Duration EVERY = Duration.ofSeconds(1);

  private final Remover remover;
  private final Catalog catalog;
  private final PipelineVersions pipelines;
  private final InstantSource clock;
  private final Map<String, Instant> lastSwept = new HashMap<>();

  public Retention(
      RecordStore store, Catalog catalog, PipelineVersions pipelines, InstantSource clock) {
    this.remover = new Remover(store, catalog.removals());
    this.catalog = catalog;
    this.pipelines = pipelines;
    this.clock = clock;
  }

  @Override
  public void run() {
    var snapshot = catalog.sources().snapshot();
    var pipeline = pipelines.at(snapshot.pipelineVersion()).pipeline();
    for (var source : snapshot.byName().values()) {
      pipeline
          .rulesFor(source.name())
          .retention()
          .ifPresent(retention -> sweepIfDue(source, retention));
    }
  }

  private void sweepIfDue(SourceState source, Duration retention) {
    var now = clock.instant();
    var cutoff = now.minus(retention);
    var interval = Duration.ofSeconds(Math.clamp(retention.toSeconds() / 20, 1, 600));
    if (source.tally().firstIngestedAt() >= cutoff.toEpochMilli()
        || now.isBefore(lastSwept.getOrDefault(source.name(), Instant.EPOCH).plus(interval))) {
      return;
    }
    var expired =
        Selection.of(List.of(Selection.Source.named(source.name()))).between(null, cutoff);
    remover.remove(expired, null);
    catalog
        .deadLetterChanges()
        .expire(
            new DeadLetterSelection()
                .source(new SourcePattern(source.name()))
                .between(null, cutoff));
    lastSwept.put(source.name(), now);
  }
}
