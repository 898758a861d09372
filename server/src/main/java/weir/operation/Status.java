package weir.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import weir.access.Caller;
import weir.access.Scope;
import weir.catalog.Catalog;
import weir.concurrent.SharedRead;
import weir.concurrent.VirtualThreads;
import weir.http.Reply;
import weir.http.Route;
import weir.record.Counts;
import weir.settlement.Settlement;
import weir.value.Json;

/// The state of the whole pipeline in one reply.
public final class Status {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Catalog catalog;
  private final Health health;
  private final Supplier<List<?>> deliveries;
  private final SharedRead<Long> lag;

  public Status(
      Catalog catalog, Settlement settlement, Health health, Supplier<List<?>> deliveries) {
    this.deliveries = deliveries;
    this.catalog = catalog;
    this.health = health;
    this.lag = new SharedRead<>(settlement::lag);
  }

  public Route route() {
    return Route.get(
            "/api/status",
            "The counts of the sources that the key may read, the backlog, and each server's health.")
        .needs(Scope.READ)
        .replies(
            200,
            "{counts, sources, openDeadLetters, lag, deliveries, lost, pipelineVersion, dependencies}. lag is null while the log is away, and for a key with a source pattern.")
        .handle(request -> status(request.caller()));
  }

  private Reply status(Caller caller) {
    var behind =
        caller.seesAll()
            ? VirtualThreads.call(() -> Optional.of(lag.get()))
            : completedFuture(Optional.<Long>empty());
    var snapshot = catalog.sources().snapshot();
    var visible =
        snapshot.byName().values().stream().filter(source -> caller.sees(source.name())).toList();
    long open =
        catalog.deadLetters().openBySource().entrySet().stream()
            .filter(source -> caller.sees(source.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    return Reply.json(
        Json.object(
            "counts",
                visible.stream()
                    .map(source -> source.tally().counts())
                    .reduce(Counts.NONE, Counts::plus)
                    .toJson(),
            "sources", visible.size(),
            "openDeadLetters", open,
            "dependencies", Health.toJson(health.probe()),
            "lag",
                behind
                    .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .exceptionally(_ -> Optional.empty())
                    .join()
                    .orElse(null),
            "deliveries", caller.seesAll() ? deliveries.get() : List.of(),
            "lost", caller.seesAll() ? catalog.ledger().lost() : null,
            "pipelineVersion", snapshot.pipelineVersion()));
  }
}
