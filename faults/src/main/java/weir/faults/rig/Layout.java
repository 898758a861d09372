package weir.faults.rig;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weir.faults.traffic.Addresses;

/// The ways in which the harness sets Weir up.
public enum Layout {
  /// One process with everything in it.
  EMBEDDED,
  /// Three brokers, Postgres, MongoDB, Redis, and two nodes of each role.
  CLUSTER,
  /// The same servers, and two nodes that each have every role.
  SMALL_CLUSTER;

  /// Longer than it takes a worker to lose its partitions, or a node its deliveries.
  private static final Duration UNTIL_REPLACED = Duration.ofSeconds(12);

  private static final List<String> ROLES = List.of("ingestion", "processing", "query", "delivery");

  /// Starts everything, and returns once it is ready.
  public Addresses start(Rig rig) throws IOException, InterruptedException {
    var addresses =
        switch (this) {
          case EMBEDDED -> embedded(rig);
          case CLUSTER -> cluster(rig, ROLES);
          case SMALL_CLUSTER -> cluster(rig, List.of(String.join(",", ROLES)));
        };
    rig.revive();
    return addresses;
  }

  private static Addresses embedded(Rig rig) throws IOException, InterruptedException {
    int kafkaPort = Ports.free();
    var disk = rig.path("disk");
    var node =
        Nodes.add(
            rig,
            "weir",
            Duration.ZERO,
            List.of(
                "--data",
                disk.resolve("data").toString(),
                "--kafka-port",
                Integer.toString(kafkaPort)));
    rig.giveDisk(node.program(), disk);
    // Each on a disk of its own, since Weir has to outlast their filling up.
    for (var part : List.of("store", "catalog")) {
      rig.disk("the " + part, disk.resolve("data").resolve(part), Fault.Action.NOTHING);
    }
    var lock = new SqliteLock(disk.resolve("data/store/records.db"));
    rig.atClose(lock::release);
    rig.add(new Fault(Fault.Kind.LOCK_STORE, "the store", lock::take, lock::release));
    var url = List.of(URI.create(rig.link("weir", node.url())));
    return new Addresses(url, url, "127.0.0.1:" + kafkaPort);
  }

  private static Addresses cluster(Rig rig, List<String> kindsOfNode)
      throws IOException, InterruptedException {
    var brokers = Brokers.add(rig);
    var servers = new ArrayList<>(Databases.add(rig));
    servers.addAll(List.of("--kafka", brokers.forWeir(), "--partitions", "6"));
    rig.revive();
    brokers.awaitAll();
    var addresses = new Addresses(new ArrayList<>(), new ArrayList<>(), brokers.direct());
    for (var roles : kindsOfNode) {
      for (var twin : List.of("a", "b")) {
        var name = (roles.contains(",") ? "node" : roles) + "-" + twin;
        var node =
            Nodes.add(
                rig,
                name,
                UNTIL_REPLACED,
                Stream.concat(servers.stream(), Stream.of("--roles", roles)).toList());
        if (roles.contains("ingestion")) {
          addresses.ingestion().add(URI.create(rig.link(name, node.url())));
        }
        if (roles.contains("query")) {
          addresses.query().add(URI.create(node.url()));
        }
      }
    }
    return addresses;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
