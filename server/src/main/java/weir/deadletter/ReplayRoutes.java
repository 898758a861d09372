package weir.deadletter;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterChanges;
import weir.catalog.DeadLetterQueries;
import weir.catalog.DeadLetterSelection;
import weir.format.EnvelopeReader;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.pipeline.PipelineVersions;
import weir.record.Envelope;
import weir.record.Fate;
import weir.rules.Cleaning;
import weir.rules.Pipeline;
import weir.settings.Units;
import weir.value.Json;

/// The routes that replay and discard dead letters.
public final class ReplayRoutes {
  private static final String SELECTION =
      "ids, source, code, field, stage, delivery, batch, from, to, or all: true.";

  private record Replay(DeadLetterSelection selection, Duration interval, boolean dryRun) {}

  private final DeadLetterQueries queries;
  private final DeadLetterChanges changes;
  private final PipelineVersions pipelines;
  private final InstantSource clock;

  public ReplayRoutes(Catalog catalog, PipelineVersions pipelines, InstantSource clock) {
    this.queries = catalog.deadLetterQueries();
    this.changes = catalog.deadLetterChanges();
    this.pipelines = pipelines;
    this.clock = clock;
  }

  public List<Route> routes() {
    return List.of(
        Route.post(
                "/api/dead-letters/replay",
                "Sends open dead letters through the stage that failed again, under today's rules.")
            .jsonBody(SELECTION + " Also rate (such as 100/s) and dryRun.")
            .replies(
                200,
                "{selected, replayId}; for a dry run {selected, wouldResolve, wouldFail}, which leave out those of deliveries.")
            .handle(this::replay),
        Route.get("/api/dead-letters/replays/{replayId}", "Says how far a replay has come.")
            .replies(200, "{replaying, resolved, failed}")
            .handle(this::progress),
        Route.post("/api/dead-letters/discard", "Gives up open dead letters. No count changes.")
            .jsonBody(SELECTION)
            .replies(200, "{selected}")
            .handle(this::discard));
  }

  private Reply replay(Request request) {
    var now = clock.instant();
    var replay =
        request.json(body ->
            Optional.of(
                new Replay(
                    Selections.inBody(body, now),
                    body.get("rate").as(ReplayRoutes::interval).orElse(Duration.ZERO),
                    body.get("dryRun").bool().orElse(false))));
    if (replay.dryRun) {
      return dryRun(replay.selection.state(DeadLetter.State.OPEN));
    }
    var id = UUID.randomUUID().toString();
    long selected =
        changes.replay(
            replay.selection,
            id,
            replay.interval,
            new DeadLetterChanges.Author(request.caller().name(), now));
    return Reply.json(Json.object("selected", selected, "replayId", id));
  }

  /// A bare number is a rate per second.
  private static Duration interval(String text) {
    var rate = Units.rate(text.contains("/") ? text : text + "/s");
    return rate.period().dividedBy(rate.count());
  }

  private Reply dryRun(DeadLetterSelection selection) {
    var pipeline = pipelines.current().join().pipeline();
    var envelopes = new EnvelopeReader();
    var tried = new AtomicLong();
    var resolved = new AtomicLong();
    queries.forEach(
        selection.stage(DeadLetter.PROCESSING),
        letters -> {
          tried.addAndGet(letters.size());
          resolved.addAndGet(
              letters.stream().filter(letter -> wouldResolve(letter, envelopes, pipeline)).count());
        });
    long selected = tried.get() + queries.count(selection.stage(DeadLetter.DELIVERY));
    return Reply.json(
        Json.object(
            "selected",
            selected,
            "wouldResolve",
            resolved.get(),
            "wouldFail",
            tried.get() - resolved.get()));
  }

  private static boolean wouldResolve(
      DeadLetter letter, EnvelopeReader envelopes, Pipeline pipeline) {
    return envelopes.read(letter.original().value()) instanceof Envelope.Valid envelope
        && switch (pipeline
            .rulesFor(envelope.source())
            .clean(envelope.payload(), envelope.ingestedAt())) {
          case Cleaning.Kept _ -> !letter.failure().code().equals("id_conflict");
          case Cleaning.Stopped(var fate) -> fate instanceof Fate.Filtered;
        };
  }

  private Reply progress(Request request) {
    var counts =
        queries.countByState(new DeadLetterSelection().replay(request.pathParameter("replayId")));
    Function<DeadLetter.State, Long> in = state -> counts.getOrDefault(state.toString(), 0L);
    return Reply.json(
        Json.object(
            "replaying", in.apply(DeadLetter.State.REPLAYING),
            "resolved", in.apply(DeadLetter.State.RESOLVED),
            "failed", in.apply(DeadLetter.State.OPEN) + in.apply(DeadLetter.State.DISCARDED)));
  }

  private Reply discard(Request request) {
    var now = clock.instant();
    var selection = request.json(body -> Optional.of(Selections.inBody(body, now)));
    return Reply.json(
        Map.of(
            "selected",
            changes.discard(
                selection, new DeadLetterChanges.Author(request.caller().name(), now))));
  }
}
