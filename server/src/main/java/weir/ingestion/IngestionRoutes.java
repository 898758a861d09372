package weir.ingestion;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.cache.LatestRecords;
import weir.concurrent.VirtualThreads;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.pipeline.PipelineVersions;
import weir.record.Limits;
import weir.record.Names;

/// The routes under `/api/ingestion`.
public final class IngestionRoutes {
  private static final List<String> JSON_TYPES = List.of(Reply.JSON, "application/x-ndjson");

  private static final List<Route.Parameter> COMMON =
      List.of(
          new Route.Parameter(
              "wait", "true answers once all records have settled, or after 30 seconds."),
          new Route.Parameter("batch", "A name to label the records with."),
          new Route.Parameter(
              "invalid",
              "dead-letter keeps a malformed or oversized line as a dead letter, and accepts the others."),
          new Route.Parameter(
              "charset", "The body's encoding, if it is not UTF-8 and has no byte order mark."));

  private final Ingestion ingestion;
  private final Outcomes outcomes;
  private final LatestRecords latest;
  private final PipelineVersions pipelines;

  public IngestionRoutes(
      Ingestion ingestion, Outcomes outcomes, LatestRecords latest, PipelineVersions pipelines) {
    this.ingestion = ingestion;
    this.outcomes = outcomes;
    this.latest = latest;
    this.pipelines = pipelines;
  }

  public List<Route> routes() {
    return List.of(
        post("/api/ingestion", "Takes records that name their source.")
            .body(
                new Route.Body(
                    JSON_TYPES,
                    "{source, payload, key}: one, an array, or one per line.",
                    Limits.REQUEST_BYTES))
            .handleAsync(request -> ingest(request, null)),
        post(
                "/api/ingestion/sources/{source}",
                "Takes bare payloads of one source, or a webhook's calls.")
            .body(
                new Route.Body(
                    List.of(Reply.JSON, "application/x-ndjson", "text/csv"),
                    "An object, an array, one object per line, or CSV.",
                    Limits.REQUEST_BYTES))
            .parameter(
                "separator", "CSV: the character between cells, if the header does not show it.")
            .parameter("decimal", "CSV: the decimal mark, if the file does not show it.")
            .parameter("skip-rows", "CSV: how many rows stand above the header.")
            .parameter("types", "CSV: text keeps every cell as text.")
            .keylessWhen(this::isWebhook)
            .handleAsync(request -> ingest(request, request.pathParameter("source"))),
        Route.get(
                "/api/ingestion/latest/{source}",
                "The source's newest raw record, if one came in the last 30 minutes.")
            .needs(Scope.RAW)
            .replies(200, "The record as it is on the topic.")
            .handle(this::latest),
        Route.get("/api/ingestion/settled", "Waits up to 30 seconds for records to settle.")
            .needs(Scope.INGEST)
            .parameter("position", "From an ingestion reply. May repeat.")
            .parameter("batch", "The batch whose counts to give.")
            .replies(200, "{settled: true, counts}")
            .replies(202, "{settled: false, counts}: ask again.")
            .handle(outcomes::settled));
  }

  private Route post(String path, String summary) {
    return Route.post(path, summary)
        .needs(Scope.INGEST)
        .behind(ingestion::admit)
        .growing(Ingestion.GROWTH)
        .parameters(COMMON)
        .ignoreOtherParameters()
        .replies(
            200, "With wait=true, all have settled: {accepted, recordIds, position, deadLettered}")
        .replies(202, "The log holds every record: {accepted, recordIds, position}");
  }

  private CompletableFuture<Boolean> isWebhook(Request request) {
    var source = request.pathParameter("source");
    return pipelines
        .current()
        .thenApply(rules ->
            Names.isValid(source) && rules.pipeline().rulesFor(source).webhook().isPresent());
  }

  private CompletableFuture<Reply> ingest(Request request, @Nullable String source) {
    boolean wait = request.flag("wait", false);
    var prefer = request.header("Prefer");
    boolean minimal = prefer != null && prefer.toLowerCase(Locale.ROOT).contains("return=minimal");
    return pipelines
        .current()
        .thenCompose(rules -> ingestion.accept(request, source, rules.pipeline()))
        .thenCompose(receipt ->
            wait
                ? VirtualThreads.call(() -> outcomes.awaited(receipt, minimal))
                : completedFuture(Reply.json(202, receipt.toJson(minimal))));
  }

  private Reply latest(Request request) {
    var source = Names.source(request.pathParameter("source"));
    request.caller().requireSource(source);
    return latest
        .get(source)
        .map(envelope -> Reply.bytes(200, Reply.JSON, envelope))
        .orElseThrow(
            () -> Problem.notFound("No record of " + source + " has come in the last 30 minutes."));
  }
}
