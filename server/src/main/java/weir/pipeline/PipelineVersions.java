package weir.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import weir.catalog.Pipelines;
import weir.concurrent.Mirror;
import weir.rules.Pipeline;
import weir.rules.ReferenceTable;
import weir.value.Json;

/// Compiles the catalog's pipeline versions, each once. Safe to share between threads.
public final class PipelineVersions implements AutoCloseable {
  private static final int KEPT_VERSIONS = 3;

  /// A compiled pipeline and its number.
  public record Versioned(long version, Pipeline pipeline) {}

  private final Pipelines stored;
  private final Map<String, String> env;
  private final LoadingCache<Long, Versioned> compiled;
  private final LoadingCache<Pipelines.Table, ReferenceTable> tables;
  private final Mirror<Versioned> current;

  public PipelineVersions(Pipelines stored, Map<String, String> env) {
    this.stored = stored;
    this.env = env;
    this.tables = Caffeine.newBuilder().weakValues().build(this::loadTable);
    this.compiled = Caffeine.newBuilder().maximumSize(KEPT_VERSIONS).build(this::compile);
    this.current = new Mirror<>("reading the pipeline", () -> at(stored.newestVersion()));
  }

  /// The newest version, or while the catalog is away the last one seen. It never blocks or fails.
  public CompletableFuture<Versioned> current() {
    return current.get();
  }

  /// Asks the catalog, where [#current] may be a moment behind.
  public Pipeline newest() {
    return at(stored.newestVersion()).pipeline();
  }

  /// Blocks on the catalog the first time.
  public Versioned at(long version) {
    return compiled.get(version);
  }

  /// The reference tables as they stood at a version.
  Map<String, ReferenceTable> tablesAt(long version) {
    return stored.tables(version).stream().collect(toMap(Pipelines.Table::name, tables::get));
  }

  private Versioned compile(long version) {
    var pipeline =
        stored.get(version).map(found -> Pipeline.load(found.yaml(), env, tablesAt(version)));
    return new Versioned(version, pipeline.orElse(Pipeline.EMPTY));
  }

  private ReferenceTable loadTable(Pipelines.Table table) {
    return ReferenceTable.of((List<?>) requireNonNull(Json.read(stored.rows(table))));
  }

  @Override
  public void close() {
    current.close();
  }
}
