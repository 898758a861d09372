package weir.serve;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import weir.access.Keys;
import weir.backup.BackupRoute;
import weir.concurrent.Chore;
import weir.console.ConsoleRoutes;
import weir.deadletter.BrowseRoutes;
import weir.deadletter.ReplayRoutes;
import weir.deletion.Deleter;
import weir.deletion.DeletionRoute;
import weir.deletion.Retention;
import weir.deletion.Trimming;
import weir.delivery.DeliveryRole;
import weir.http.Route;
import weir.ingestion.Admission;
import weir.ingestion.Ingestion;
import weir.ingestion.IngestionRoutes;
import weir.ingestion.Outcomes;
import weir.operation.Health;
import weir.operation.KeyRoutes;
import weir.operation.Metrics;
import weir.operation.Status;
import weir.pipeline.PipelineChanges;
import weir.pipeline.PipelineRoutes;
import weir.pipeline.PipelineVersions;
import weir.processing.IndexKeeper;
import weir.processing.Processing;
import weir.processing.ReplaySender;
import weir.query.QueryRoutes;
import weir.settlement.Settlement;
import weir.steering.DeliveryMetrics;
import weir.steering.DeliveryPlaces;
import weir.steering.DeliveryRoutes;
import weir.steering.DeliveryStatus;
import weir.steering.Steering;

/// Starts the roles that a node was given. No role knows of another, or which servers are embedded.
record Roles(
    ServeOptions options,
    Servers servers,
    PipelineVersions pipelines,
    Settlement settlement,
    Health health,
    Keys keys,
    Metrics metrics,
    Map<String, String> env,
    InstantSource clock,
    Closer closer) {

  /// Returns the routes that they serve.
  List<Route> start() {
    if (options.pipeline != null) {
      pipelineChanges().applyAtStart(options.pipeline);
    }
    metrics.add(new DeliveryMetrics(steering()));
    var routes = new ArrayList<Route>();
    for (var role : EnumSet.copyOf(options.roles)) {
      routes.addAll(
          switch (role) {
            case INGESTION -> ingestion();
            case PROCESSING -> processing();
            case QUERY -> query();
            case DELIVERY -> delivery();
          });
    }
    return routes;
  }

  private List<Route> ingestion() {
    var catalog = servers.catalog();
    var latest = servers.cache().latest();
    var admission = closer.add(new Admission(settlement, options.maxBacklog, servers::freeBytes));
    var ingestion = closer.add(new Ingestion(servers.log(), latest, catalog, admission, clock));
    return new IngestionRoutes(ingestion, new Outcomes(settlement, catalog), latest, pipelines)
        .routes();
  }

  private List<Route> processing() {
    closer.add(
        Processing.start(servers.log(), servers.store(), servers.catalog(), pipelines, clock));
    var catalog = servers.catalog();
    var trimming = trimming();
    closer.add(
        Chore.every(
            ReplaySender.EVERY,
            "sending replays",
            new ReplaySender(servers.log(), catalog, clock)));
    closer.add(
        Chore.every(
            Retention.EVERY,
            "expiring records",
            new Retention(servers.store(), catalog, pipelines, clock)));
    closer.add(
        Chore.every(
            IndexKeeper.EVERY, "building indexes", new IndexKeeper(servers.store(), pipelines)));
    closer.add(Chore.every(trimming.interval(), "trimming the topics", trimming));
    closer.add(
        Chore.every(
            Duration.ofHours(1),
            "forgetting old requests",
            () -> {
              catalog.idempotencyKeys().forgetExpired(clock.instant());
              catalog.tombstones().forgetExpired(clock.instant());
              catalog.deletions().forgetExpired(clock.instant());
            }));
    return List.of();
  }

  private List<Route> query() {
    var catalog = servers.catalog();
    var deleter =
        new Deleter(
            servers.store(), catalog, servers.cache().latest(), settlement, pipelines, clock);
    closer.add(
        Chore.every(Duration.ofSeconds(10), "finishing deletions", deleter::finishAbandoned));
    var routes = new ArrayList<Route>();
    routes.addAll(new BrowseRoutes(catalog, clock).routes());
    routes.addAll(new ReplayRoutes(catalog, pipelines, clock).routes());
    routes.addAll(new PipelineRoutes(catalog, servers.log(), pipelineChanges(), clock).routes());
    routes.add(new DeletionRoute(deleter, trimming()).route());
    routes.add(
        new Status(
                servers.catalog(),
                settlement,
                health,
                () -> steering().list().stream().map(DeliveryStatus::toSummary).toList())
            .route());
    routes.addAll(new DeliveryRoutes(steering(), clock).routes());
    routes.addAll(new KeyRoutes(keys).routes());
    routes.add(new BackupRoute(servers.snapshots()).route());
    routes.addAll(ConsoleRoutes.routes());
    routes.addAll(
        new QueryRoutes(
                servers.store(),
                servers.catalog(),
                servers.cache().pages(),
                servers.log(),
                pipelines,
                keys,
                clock,
                closer::isClosing)
            .routes());
    return routes;
  }

  private List<Route> delivery() {
    boolean alone = options.postgres == null;
    closer.add(new DeliveryRole(servers.log(), servers.catalog(), pipelines::newest, clock, alone));
    return List.of();
  }

  private PipelineChanges pipelineChanges() {
    return new PipelineChanges(servers.catalog(), pipelines, env, deliveryPlaces()::starts, clock);
  }

  private Trimming trimming() {
    return new Trimming(
        servers.log(),
        servers.catalog().ledger(),
        deliveryPlaces()::readersOf,
        options.logRetention(),
        clock);
  }

  private DeliveryPlaces deliveryPlaces() {
    return new DeliveryPlaces(servers.log(), servers.catalog(), pipelines);
  }

  private Steering steering() {
    return new Steering(servers.log(), servers.catalog(), pipelines::newest, clock);
  }
}
