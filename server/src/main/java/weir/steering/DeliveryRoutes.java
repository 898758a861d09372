package weir.steering;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeliveryReport.Period;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.http.TimeParameter;
import weir.value.Json;

/// The routes under `/api/deliveries`.
public final class DeliveryRoutes {
  private final Steering steering;
  private final InstantSource clock;

  public DeliveryRoutes(Steering steering, InstantSource clock) {
    this.clock = clock;
    this.steering = steering;
  }

  public List<Route> routes() {
    return List.of(
        Route.get("/api/deliveries", "Lists the deliveries, with state, lag and counts.")
            .replies(
                200, "{deliveries: [{name, state, lag, delivered, deadLettered, lastError, ...}]}")
            .handle(_ -> list()),
        Route.get("/api/deliveries/{name}", "Shows one delivery, with its recent batch sizes.")
            .replies(200, "The delivery as it is listed, and its history.")
            .handle(
                request -> Reply.json(withHistory(steering.get(request.pathParameter("name"))))),
        order(
            "pause",
            "Starts no more calls until it is resumed.",
            (name, _) -> steering.pause(name)),
        order("resume", "Ends a pause or a back-off.", (name, _) -> steering.resume(name)),
        order(
                "skip",
                "Makes a dead letter of the blocking record.",
                (name, request) -> steering.skip(name, request.parameter("id")))
            .parameter("id", "The blocking record's id, to be sure of skipping no other."),
        order(
                "rewind",
                "Sends again what the topic still holds.",
                (name, request) -> steering.rewind(name, rewindTime(request)))
            .parameter(
                "to", "ISO 8601, epoch milliseconds or relative (-2h). Default: the start."));
  }

  private Reply list() {
    var all = steering.list().stream().map(DeliveryStatus::toJson).toList();
    return Reply.json(Json.object("deliveries", all));
  }

  private static Map<String, @Nullable Object> withHistory(DeliveryStatus status) {
    var json = status.toJson();
    json.put("history", status.saved().report().history().stream().map(Period::toJson).toList());
    return json;
  }

  private Route order(String verb, String summary, BiConsumer<String, Request> action) {
    return Route.post("/api/deliveries/{name}/" + verb, summary)
        .replies(200, "The delivery as it stands afterwards.")
        .handle(request -> {
          var name = request.pathParameter("name");
          action.accept(name, request);
          return Reply.json(steering.get(name).toJson());
        });
  }

  private Instant rewindTime(Request request) {
    var to = request.parameter("to");
    return to == null ? Instant.EPOCH : TimeParameter.parse("to", to, clock.instant());
  }
}
