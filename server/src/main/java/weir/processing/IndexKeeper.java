package weir.processing;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.pipeline.PipelineVersions;
import weir.store.FieldIndex;
import weir.store.RecordStore;
import weir.where.FieldPath;

/// Keeps the store's indexes in step with the `indexes` of the pipeline. Queries are right with or
/// without them, so it works in the background. For one thread.
public final class IndexKeeper implements Runnable {
  public static final Duration EVERY = Duration.ofSeconds(1);

  private static final Logger LOG = LoggerFactory.getLogger(IndexKeeper.class);

  private final RecordStore store;
  private final PipelineVersions pipelines;
  private long declared;

  public IndexKeeper(RecordStore store, PipelineVersions pipelines) {
    this.store = store;
    this.pipelines = pipelines;
  }

  @Override
  public void run() {
    var current = pipelines.current().join();
    if (current.version() > declared) {
      var indexes =
          current.pipeline().indexes().entrySet().stream()
              .flatMap(entry ->
                  entry.getValue().stream()
                      .map(field -> new FieldIndex(entry.getKey(), FieldPath.parse(field))))
              .collect(toSet());
      store.declareIndexes(current.version(), indexes);
      declared = current.version();
      if (!indexes.isEmpty()) {
        LOG.info("The indexes of pipeline version {} are ready", declared);
      }
    }
  }
}
