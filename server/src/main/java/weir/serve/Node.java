package weir.serve;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.URI;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import weir.access.Keys;
import weir.concurrent.VirtualThreads;
import weir.fault.BadSetup;
import weir.fault.Dependency;
import weir.http.HttpServer;
import weir.http.OpenApi;
import weir.operation.Health;
import weir.operation.Metrics;
import weir.operation.Schemas;
import weir.pipeline.PipelineVersions;
import weir.settlement.Settlement;

/// One running Weir: its roles, wired by hand to their servers.
public final class Node implements AutoCloseable {
  private final InstantSource clock = InstantSource.system();
  private final Closer closer = new Closer();
  private final ServeOptions options;
  private final Map<String, String> env;

  Node(ServeOptions options, Map<String, String> env) {
    this.options = options;
    this.env = env;
  }

  /// Returns the node's address once it serves. After a failure it still has to be closed.
  URI start() {
    var servers = new Servers(options, closer, clock);
    // The broker takes longest, so all else starts beside it.
    var openingLog =
        CompletableFuture.supplyAsync(
            servers::log, task -> Thread.ofPlatform().daemon().start(task));
    closer.add(() -> openingLog.handle((_, _) -> true).join());
    var catalog = servers.catalog();
    var keys =
        closer.add(
            new Keys(
                catalog.apiKeys(),
                options.adminKey == null ? null : options.adminKey.strip(),
                clock));
    refuseExposureWithoutKeys(keys);
    var http = closer.add(new HttpServer(options.http()));
    var pipelines = closer.add(new PipelineVersions(catalog.pipelines(), env));
    var checks = new EnumMap<Dependency, Runnable>(Dependency.class);
    Stream.of(Dependency.CATALOG, Dependency.STORE, Dependency.CACHE)
        .filter(options::uses)
        .forEach(server -> checks.put(server, servers.checkOf(server)));
    checks.put(Dependency.LOG, VirtualThreads.join(openingLog)::check);

    var health =
        new Health(
            checks,
            options.roles.stream()
                .flatMap(role -> role.cannotWorkWithout().stream())
                .collect(toSet()));
    var settlement = new Settlement(servers.log(), catalog.ledger());
    var metrics = new Metrics(catalog, settlement, health);
    var routes = new ArrayList<>(health.routes());
    routes.add(metrics.route());
    routes.addAll(Schemas.routes());
    routes.addAll(
        new Roles(
                options, servers, pipelines, settlement, health, keys, metrics, env, clock, closer)
            .start());

    int port = http.listen(OpenApi.describing(routes, version()), keys, metrics);
    // Closed first as well, so that requests in flight still find their servers.
    closer.add(http);
    var host = options.host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : options.host;
    return URI.create(
        (options.tlsCert == null ? "http://" : "https://")
            + InetAddresses.toUriString(host)
            + ":"
            + port);
  }

  private void refuseExposureWithoutKeys(Keys keys) {
    if (options.http().isExposed() && !keys.keyring().join().isLocked()) {
      throw new BadSetup(
          "With this --host or --allow-host, others can reach Weir, so it needs API keys. Set WEIR_ADMIN_KEY to a long random value.");
    }
  }

  private static String version() {
    return requireNonNullElse(Node.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  @Override
  public void close() {
    closer.close();
  }
}
