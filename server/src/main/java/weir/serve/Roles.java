package weir.serve;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import weir.access.Keys;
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
import weir.pipeline.PipelineVersions;
import weir.processing.Processing;
import weir.settlement.Settlement;
import weir.steering.DeliveryMetrics;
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
    InstantSource clock,
    Closer closer) {

  /// Returns the routes that they serve.
  List<Route> start() {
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
    var ingestion =
        closer.add(
            new Ingestion(servers.log(), latest, catalog.idempotencyKeys(), admission, clock));
    return new IngestionRoutes(ingestion, new Outcomes(settlement, catalog), latest, pipelines)
        .routes();
  }

  private List<Route> processing() {
    closer.add(
        Processing.start(servers.log(), servers.store(), servers.catalog(), pipelines, clock));
    return List.of();
  }

  private List<Route> query() {
    var routes = new ArrayList<Route>();
    routes.add(
        new Status(
                servers.catalog(),
                settlement,
                health,
                () -> steering().list().stream().map(DeliveryStatus::toSummary).toList())
            .route());
    routes.addAll(new DeliveryRoutes(steering(), clock).routes());
    routes.addAll(new KeyRoutes(keys).routes());
    return routes;
  }

  private List<Route> delivery() {
    boolean alone = options.postgres == null;
    closer.add(new DeliveryRole(servers.log(), servers.catalog(), pipelines::newest, clock, alone));
    return List.of();
  }

  private Steering steering() {
    return new Steering(servers.log(), servers.catalog(), pipelines::newest, clock);
  }
}
