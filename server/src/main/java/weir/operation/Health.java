package weir.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import weir.concurrent.SharedRead;
import weir.concurrent.VirtualThreads;
import weir.fault.Dependency;
import weir.http.Reply;
import weir.http.Route;
import weir.value.Json;

/// Asks each server that this node uses whether it is there.
public final class Health {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Map<Dependency, SharedRead<Boolean>> checks = new EnumMap<>(Dependency.class);
  private final Set<Dependency> essential;

  /// Takes checks that throw [Outage], and the servers without which some role here cannot work at
  /// all.
  public Health(Map<Dependency, Runnable> checks, Set<Dependency> essential) {
    checks.forEach((dependency, check) ->
        this.checks.put(
            dependency,
            new SharedRead<>(() -> {
              check.run();
              return true;
            })));
    this.essential = essential;
  }

  /// Whether each server answered within seconds.
  Map<Dependency, Boolean> probe() {
    var asked = new EnumMap<Dependency, CompletableFuture<Boolean>>(Dependency.class);
    checks.forEach((dependency, check) ->
        asked.put(
            dependency,
            VirtualThreads.call(check::get)
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(_ -> false)));
    var up = new EnumMap<Dependency, Boolean>(Dependency.class);
    asked.forEach((dependency, answer) -> up.put(dependency, answer.join()));
    return up;
  }

  static Map<String, String> toJson(Map<Dependency, Boolean> up) {
    var json = new LinkedHashMap<String, String>();
    up.forEach((dependency, isUp) -> json.put(dependency.toString(), isUp ? "up" : "down"));
    return json;
  }

  public List<Route> routes() {
    return List.of(
        Route.get("/health/live", "Answers for as long as the process runs.")
            .replies(200, "{status: up}")
            .open()
            .handleAsync(_ -> completedFuture(Reply.json(Map.of("status", "up")))),
        Route.get(
                "/health/ready",
                "Names each server that this node uses, and says whether it answers.")
            .open()
            .replies(
                200,
                "{status, dependencies}: up, or degraded if the node can work without those that are down.")
            .replies(503, "{status: down, dependencies}")
            .handle(_ -> ready()));
  }

  private Reply ready() {
    var up = probe();
    boolean ready = essential.stream().allMatch(dependency -> up.getOrDefault(dependency, false));
    var status = !ready ? "down" : up.containsValue(false) ? "degraded" : "up";
    return Reply.json(ready ? 200 : 503, Json.object("status", status, "dependencies", toJson(up)));
  }
}
