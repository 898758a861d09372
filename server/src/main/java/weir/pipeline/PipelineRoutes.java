package weir.pipeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Longs;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.catalog.Catalog;
import weir.catalog.Pipelines;
import weir.fault.Problem;
import weir.format.TextFiles;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.log.Log;
import weir.record.Limits;
import weir.record.Names;
import weir.rules.InvalidPipeline;
import weir.value.Bytes;
import weir.value.Json;

/// The routes under `/api/pipeline`. All need `admin`, since a file may hold credentials and `try`
/// shows raw records.
public final class PipelineRoutes {
  private static final String YAML = "application/yaml";
  private static final int MAX_FILE_BYTES = 2 << 20;
  private static final int LISTED_VERSIONS = 200;

  /// How much larger YAML can be as the parser's nodes, up to the most values that a file may have.
  private static final int YAML_GROWTH = 120;

  private static final int MOST_YAML_MEMORY = 120 << 20;

  private final Pipelines stored;
  private final PipelineChanges changes;
  private final Trial trial;

  public PipelineRoutes(Catalog catalog, Log log, PipelineChanges changes, InstantSource clock) {
    this.stored = catalog.pipelines();
    this.changes = changes;
    this.trial = new Trial(new RecentRecords(log), clock);
  }

  public List<Route> routes() {
    return List.of(
        Route.get("/api/pipeline", "The pipeline file. Its version is the ETag.")
            .parameter("version", "An earlier version.")
            .replies(200, "YAML")
            .handle(this::show),
        Route.put(
                "/api/pipeline",
                "Applies a pipeline file on every node. With If-Match, only on top of that version.")
            .body(new Route.Body(List.of(YAML), "The whole file.", MAX_FILE_BYTES))
            .replies(200, "{version, changed}")
            .handle(refusingMistakes(this::apply)),
        Route.get("/api/pipeline/versions", "Lists the latest versions, newest first.")
            .replies(200, "{versions: [{version, change, appliedBy, appliedAt}]}")
            .handle(_ -> versions()),
        Route.post(
                "/api/pipeline/try",
                "Shows records before and after some rules, and changes nothing.")
            .body(
                new Route.Body(
                    List.of(Reply.JSON),
                    "{source, pipeline, records, limit}. Without pipeline, today's rules; without records, the source's recent raw ones.",
                    Limits.TABLE_BYTES))
            .replies(200, "{results: [{before, after, fate, code, step, field, error}], counts}")
            .handle(refusingMistakes(this::attempt)),
        Route.get("/api/pipeline/tables", "Lists the reference tables.")
            .replies(200, "{tables: [{name, rows, version}]}")
            .handle(_ -> tables()),
        Route.put(
                "/api/pipeline/tables/{name}",
                "Loads a reference table, which makes a new pipeline version.")
            .body(
                new Route.Body(
                    List.of(Reply.JSON, "application/x-ndjson", "text/csv"),
                    "The rows. CSV takes the same parameters as in ingestion.",
                    Limits.TABLE_BYTES))
            .ignoreOtherParameters()
            .replies(200, "{name, rows, version, notes}")
            .handle(refusingMistakes(this::loadTable)));
  }

  private Reply show(Request request) {
    long newest = stored.newestVersion();
    long version =
        request.parameter("version") == null
            ? newest
            : request.count("version", 0, Integer.MAX_VALUE);
    if (version > newest) {
      throw Problem.notFound("The newest version is " + newest + ".");
    }
    return Reply.bytes(200, YAML, Bytes.utf8(changes.yamlAt(version)))
        .with("ETag", "\"" + version + "\"");
  }

  private Reply apply(Request request) {
    reserveForYaml(request, request.body().length());
    var match = request.header("If-Match");
    var basedOn =
        match == null || match.equals("*")
            ? null
            : requireNonNullElse(Longs.tryParse(match.replaceAll("^W/|\"", "")), -1L);
    var applied = changes.apply(TextFiles.decode(request.body()), request.caller().name(), basedOn);
    return Reply.json(Json.object("version", applied.version(), "changed", applied.changed()));
  }

  private Reply versions() {
    var versions =
        stored.upTo(Long.MAX_VALUE, LISTED_VERSIONS).stream()
            .map(version ->
                Json.object(
                    "version",
                    version.number(),
                    "change",
                    version.change(),
                    "appliedBy",
                    version.appliedBy(),
                    "appliedAt",
                    version.appliedAt()))
            .toList();
    return Reply.json(Map.of("versions", versions));
  }

  private Reply attempt(Request request) {
    var order = request.json(Trial.Order::read);
    var yaml = order.yaml() == null ? changes.yamlAt(stored.newestVersion()) : order.yaml();
    reserveForYaml(request, yaml.length());
    return Reply.json(trial.run(changes.preview(yaml), order));
  }

  private static void reserveForYaml(Request request, long length) {
    request.reserve(Math.min(YAML_GROWTH * length, MOST_YAML_MEMORY));
  }

  private Reply tables() {
    return Reply.json(
        Map.of(
            "tables",
            stored.tables(stored.newestVersion()).stream()
                .map(table -> tableJson(table.name(), table.rowCount(), table.version()))
                .toList()));
  }

  private Reply loadTable(Request request) {
    var name = request.pathParameter("name");
    if (!Names.isValid(name)) {
      throw Problem.badParameter("name", "A table's name is " + Names.RULE);
    }
    var file = TableFile.read(request, name);
    var json =
        tableJson(
            name,
            file.rows().size(),
            changes.loadTable(name, file.rows(), request.caller().name()));
    if (!file.notes().isEmpty()) {
      json.put("notes", file.notes());
    }
    return Reply.json(json);
  }

  private static Map<String, @Nullable Object> tableJson(String name, int rows, long version) {
    return Json.object("name", name, "rows", rows, "version", version);
  }

  private static Route.Handler refusingMistakes(Route.Handler handler) {
    return request -> {
      try {
        return handler.handle(request);
      } catch (InvalidPipeline invalid) {
        var mistakes =
            invalid.mistakes().stream()
                .map(mistake ->
                    Json.object(
                        "line",
                        mistake.line(),
                        "column",
                        mistake.column(),
                        "message",
                        mistake.message()))
                .toList();
        var lines =
            invalid.mistakes().stream()
                .map(mistake -> "Line " + mistake.line() + ": " + mistake.message())
                .collect(joining("\n"));
        throw new Problem(
                400, "bad_pipeline", "The pipeline has mistakes, so nothing was changed.\n" + lines)
            .with("mistakes", mistakes);
      }
    };
  }
}
