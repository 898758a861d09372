package weir.pipeline;

import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.Catalog;
import weir.catalog.Pipelines;
import weir.concurrent.Mirror;
import weir.fault.BadSetup;
import weir.fault.Problem;
import weir.format.TextFiles;
import weir.record.Partition;
import weir.rules.InvalidPipeline;
import weir.rules.Mistake;
import weir.rules.Pipeline;
import weir.rules.ReferenceTable;
import weir.value.Bytes;
import weir.value.Json;

/// Makes new pipeline versions. A change holds on every node by the time it returns.
public final class PipelineChanges {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineChanges.class);
  private static final String STARTUP_FILE = "pipeline-file-hash";

  /// The version that stands now, and whether the call made it.
  record Applied(long version, boolean changed) {}

  /// Finds where the deliveries start that begin afresh with `next`, and changes nothing.
  public interface DeliveryStarts {
    Map<String, Map<Partition, Long>> between(Pipeline before, Pipeline next);
  }

  private final Catalog catalog;
  private final Pipelines stored;
  private final PipelineVersions versions;
  private final Map<String, String> env;
  private final DeliveryStarts deliveryStarts;
  private final InstantSource clock;

  public PipelineChanges(
      Catalog catalog,
      PipelineVersions versions,
      Map<String, String> env,
      DeliveryStarts deliveryStarts,
      InstantSource clock) {
    this.catalog = catalog;
    this.stored = catalog.pipelines();
    this.versions = versions;
    this.env = env;
    this.deliveryStarts = deliveryStarts;
    this.clock = clock;
  }

  /// Applies a file, unless `basedOn` is given and is not the newest version.
  ///
  /// @throws InvalidPipeline with every mistake in it
  Applied apply(String yaml, String author, @Nullable Long basedOn) {
    long newest = stored.newestVersion();
    if (basedOn != null && basedOn != newest) {
      throw new Problem(
          412,
          "pipeline_changed",
          "The pipeline is at version " + newest + " now. Load it again, and redo your change.");
    }
    return add(
        yaml, Pipeline.parse(yaml, env, versions.tablesAt(newest)), newest, "applied", author);
  }

  /// Applies the file that `serve` was given, if it differs from the one given last time.
  public void applyAtStart(Path file) {
    try {
      var bytes = Files.readAllBytes(file);
      var hash = Hashing.sha256().hashBytes(bytes).toString();
      if (!catalog.facts().get(STARTUP_FILE).equals(Optional.of(hash))) {
        applyLeniently(TextFiles.decode(Bytes.of(bytes)), file);
        catalog.facts().put(STARTUP_FILE, hash);
      }
    } catch (InvalidPipeline invalid) {
      throw new BadSetup(
          invalid.mistakes().stream().map(mistake -> file + ":" + mistake).collect(joining("\n")));
    } catch (IOException failure) {
      throw new BadSetup("Cannot read " + file + ": " + failure.getMessage(), failure);
    }
  }

  // Tables can be loaded only into a Weir that runs, and this node may have no use for a secret.
  private void applyLeniently(String yaml, Path file) {
    long newest = stored.newestVersion();
    var tables = versions.tablesAt(newest);
    var pipeline = Pipeline.load(yaml, env, tables);
    try {
      Pipeline.parse(yaml, env, tables);
    } catch (InvalidPipeline incomplete) {
      incomplete.mistakes().forEach(mistake -> LOG.warn("{}:{}", file, mistake));
    }
    try {
      add(yaml, pipeline, newest, "applied at start", "serve");
    } catch (Problem _) {
      // Another node that started at the same moment has taken the number, most likely for the same
      // file.
      applyLeniently(yaml, file);
    }
  }

  /// Loads a reference table, in a new version of the same file.
  ///
  /// @throws Problem if the rules cannot work with these rows
  long loadTable(String name, List<? extends @Nullable Object> rows, String author) {
    long newest = stored.newestVersion();
    var yaml = yamlAt(newest);
    var tables = new HashMap<>(versions.tablesAt(newest));
    tables.put(name, ReferenceTable.of(rows));
    Pipeline.load(yaml, env, tables)
        .faultOfTable(name)
        .ifPresent(fault -> {
          throw new Problem(
              400,
              "bad_table",
              "The rules could not use this file, so nothing was changed. " + fault);
        });
    var version =
        new Pipelines.Version(newest + 1, yaml, "loaded table " + name, author, clock.instant());
    takeEffect(
        stored.add(
            version, new Pipelines.Table(name, version.number(), rows.size()), Json.write(rows)));
    return version.number();
  }

  /// Compiles a file with today's tables, and changes nothing.
  Pipeline preview(String yaml) {
    return Pipeline.load(yaml, env, versions.tablesAt(stored.newestVersion()));
  }

  String yamlAt(long version) {
    return stored.get(version).map(Pipelines.Version::yaml).orElse("");
  }

  private Applied add(String yaml, Pipeline pipeline, long newest, String change, String author) {
    if (yaml.equals(yamlAt(newest))) {
      return new Applied(newest, false);
    }
    // A failed export leaves such a file, and applying it would switch off every mask.
    if (yaml.isBlank()) {
      throw new InvalidPipeline(
          List.of(new Mistake(1, 1, "The file is empty. To remove every rule, write sources: {}")));
    }
    var starts = deliveryStarts.between(versions.at(newest).pipeline(), pipeline);
    takeEffect(
        stored.add(
            new Pipelines.Version(newest + 1, yaml, change, author, clock.instant()), starts));
    return new Applied(newest + 1, true);
  }

  private static void takeEffect(boolean added) {
    if (!added) {
      throw new Problem(
          409,
          "pipeline_changed",
          "Someone changed the pipeline at the same moment. Look at it, and try again.");
    }
    Mirror.outwaitCopies();
  }
}
