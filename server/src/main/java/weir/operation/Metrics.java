package weir.operation;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.catalog.Catalog;
import weir.concurrent.VirtualThreads;
import weir.fault.Outage;
import weir.http.HttpServer;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.settlement.Settlement;
import weir.value.Bytes;

/// Serves `/metrics`. No label holds a source, so their number is bounded.
public final class Metrics implements HttpServer.Observer {
  /// Prometheus gives a scrape 10 s, and one that fails cannot say which server is down.
  private static final Duration PATIENCE = Duration.ofSeconds(6);

  private static final Duration[] BUCKETS =
      IntStream.of(1, 5, 25, 100, 500, 2500, 10_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /// Adds meters for the state of the whole pipeline to the registry of one scrape.
  public interface Reading {
    /// After an [Outage], the scrape goes on without what was left to add.
    void addTo(MeterRegistry scrape);
  }

  private record Answer(@Nullable Route route, int status) {}

  private final PrometheusMeterRegistry process =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Answer, Timer> timers = new ConcurrentHashMap<>();
  private final List<Reading> readings = new CopyOnWriteArrayList<>();

  public Metrics(Catalog catalog, Settlement settlement, Health health) {
    new JvmMemoryMetrics().bindTo(process);
    new ProcessorMetrics().bindTo(process);
    add(scrape ->
        health
            .probe()
            .forEach((dependency, up) ->
                gauge(
                    scrape,
                    "weir.dependency.up",
                    "Whether this node reaches a server",
                    up ? 1 : 0,
                    "dependency",
                    dependency.toString())));
    add(scrape -> addCounts(scrape, catalog));
    add(scrape ->
        gauge(
            scrape,
            "weir.processing.lag",
            "Logged messages that have not settled",
            settlement.lag()));
  }

  public void add(Reading reading) {
    readings.add(reading);
  }

  /// Adds one value to a scrape. The tags are names and values in turn.
  public static void gauge(
      MeterRegistry scrape, String name, String help, Number value, String... tags) {
    Gauge.builder(name, () -> value).description(help).tags(tags).register(scrape);
  }

  /// As [#gauge], for a total. Prometheus shows it with `_total` after its name.
  public static void total(
      MeterRegistry scrape, String name, String help, long value, String... tags) {
    FunctionCounter.builder(name, scrape, _ -> value).description(help).tags(tags).register(scrape);
  }

  private static void addCounts(MeterRegistry scrape, Catalog catalog) {
    var counts = catalog.sources().snapshot().total();
    Map.of(
            "stored",
            counts.stored(),
            "duplicate",
            counts.duplicate(),
            "filtered",
            counts.filtered(),
            "deadLettered",
            counts.deadLettered())
        .forEach((fate, count) ->
            total(
                scrape,
                "weir.records",
                "Settled messages by fate, over all nodes",
                count,
                "fate",
                fate));
    total(
        scrape,
        "weir.records.deleted",
        "Stored records since deleted or expired",
        counts.deleted());
    total(
        scrape,
        "weir.messages.lost",
        "Messages deleted from the log before they were read",
        catalog.ledger().lost());
    gauge(
        scrape,
        "weir.dead.letters.open",
        "Dead letters that wait for someone",
        catalog.deadLetters().openBySource().values().stream().mapToLong(open -> open).sum());
  }

  @Override
  public void answered(@Nullable Route route, int status, long nanos) {
    timers
        .computeIfAbsent(new Answer(route, status), this::timer)
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  private Timer timer(Answer answer) {
    var route = answer.route == null ? "none" : answer.route.method() + " " + answer.route.path();
    return Timer.builder("weir.http.requests")
        .description("Time until this node began its reply")
        .tags("route", route, "status", Integer.toString(answer.status))
        .serviceLevelObjectives(BUCKETS)
        .register(process);
  }

  public Route route() {
    return Route.get("/metrics", "Prometheus metrics. Needs a key with no source pattern.")
        .replies(200, "Prometheus text.")
        .needs(Scope.READ)
        .handle(this::scrape);
  }

  private Reply scrape(Request request) {
    request.caller().requireAllSources();
    var pipeline =
        readings.stream().map(Metrics::begin).toList().stream()
            .map(VirtualThreads::join)
            .collect(joining());
    return Reply.bytes(
        200, "text/plain; version=0.0.4; charset=utf-8", Bytes.utf8(pipeline + process.scrape()));
  }

  // A missing series is truer than a stale one, and weir_dependency_up says why.
  private static CompletableFuture<String> begin(Reading reading) {
    return VirtualThreads.call(
            () -> {
              var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
              try {
                reading.addTo(registry);
              } catch (Outage _) {
                // What it added before that still holds.
              }
              return registry.scrape();
            })
        .completeOnTimeout("", PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }
}
