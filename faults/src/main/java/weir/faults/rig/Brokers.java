package weir.faults.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;
import weir.faults.traffic.Patience;

/// Three Kafka brokers, each also a controller, and each in its own process.
///
/// @param forWeir their addresses by way of links that can be broken
/// @param direct those at which they reach each other
record Brokers(String forWeir, String direct) {
  private static final int COUNT = 3;
  private static final Duration PAST_ITS_SESSION = Duration.ofSeconds(6);

  static Brokers add(Rig rig) throws IOException, InterruptedException {
    var cluster = Uuid.randomUuid().toString();
    var controllers = addresses();
    var direct = addresses();
    var voters =
        IntStream.range(0, COUNT)
            .mapToObj(id -> id + "@" + controllers.get(id))
            .collect(joining(","));
    var links = new ArrayList<String>();
    for (int id = 0; id < COUNT; id++) {
      var name = "broker-" + id;
      int port = Ports.free();
      var link = URI.create(rig.link(name, "tcp://127.0.0.1:" + port)).getAuthority();
      links.add(link);
      var logs = rig.path(name).resolve("logs");
      var settings =
          Files.writeString(
              rig.path(name + ".properties"),
              """
              process.roles=broker,controller
              node.id=%d
              log.dirs=%s
              listeners=WEIR://127.0.0.1:%d,DIRECT://%s,CONTROLLER://%s
              advertised.listeners=WEIR://%s,DIRECT://%4$s
              controller.quorum.voters=%s
              listener.security.protocol.map=WEIR:PLAINTEXT,DIRECT:PLAINTEXT,CONTROLLER:PLAINTEXT
              inter.broker.listener.name=DIRECT
              controller.listener.names=CONTROLLER
              auto.create.topics.enable=false
              offsets.topic.num.partitions=1
              group.initial.rebalance.delay.ms=0
              broker.session.timeout.ms=4000
              broker.heartbeat.interval.ms=500
              log.cleaner.dedupe.buffer.size=2097152
              num.network.threads=1
              num.io.threads=2
              """
                  .formatted(id, logs, port, direct.get(id), controllers.get(id), link, voters));
      var command = List.of("-Dlog.level=WARN", "kafka.Kafka", settings.toString());
      var broker =
          new Program(
              name,
              Program.java(rig.path(name + ".log"), Map.of(), command),
              () -> Ports.listens(port));
      rig.add(broker, PAST_ITS_SESSION);
      rig.giveDisk(broker, rig.path(name));
      format(cluster, id, logs.toString());
    }
    return new Brokers(String.join(",", links), String.join(",", direct));
  }

  /// Weir gives a new topic a replica on each broker that it sees, so all must have joined.
  void awaitAll() throws InterruptedException {
    try (var admin = Admin.create(Map.<String, Object>of("bootstrap.servers", direct))) {
      Patience.until(
          "the brokers have met",
          () ->
              admin
                      .describeCluster()
                      .nodes()
                      .toCompletionStage()
                      .toCompletableFuture()
                      .join()
                      .size()
                  == COUNT);
    }
  }

  private static List<String> addresses() {
    return Stream.generate(() -> "127.0.0.1:" + Ports.free()).limit(COUNT).toList();
  }

  private static void format(String cluster, int id, String logs) throws IOException {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(id)
          .setClusterId(cluster)
          .setControllerListenerName("CONTROLLER")
          .setMetadataLogDirectory(logs)
          .addDirectory(logs)
          .run();
    } catch (Exception failure) {
      throw new IOException(failure);
    }
  }
}
