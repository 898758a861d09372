package weir.log.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/// A Kafka cluster of one node, broker and controller at once, trimmed to share a small heap.
public final class BrokerNode implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";

  private static final int NODE = 1;
  private static final int MIB = 1 << 20;

  private final KafkaRaftServer server;

  private BrokerNode(KafkaRaftServer server) {
    this.server = server;
  }

  /// Formats `logs` if it is new, and returns once the broker serves.
  ///
  /// @param settings broker settings, at least the listeners. One is called `CONTROLLER`, and is on
  ///   `controllerPort`
  public static BrokerNode start(Path logs, int controllerPort, Map<String, ?> settings) {
    KafkaLogging.quieten();
    var folder = withoutComma(logs.toAbsolutePath());
    if (!Files.exists(logs.resolve("meta.properties"))) {
      format(folder);
    }
    var config = new HashMap<String, Object>();
    config.put("process.roles", "broker,controller");
    config.put("node.id", NODE);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("controller.quorum.voters", NODE + "@" + LOOPBACK + ":" + controllerPort);
    config.put("log.dirs", folder);
    standAlone(config);
    beQuick(config);
    beSmall(config);
    config.putAll(settings);
    var node = new BrokerNode(new KafkaRaftServer(KafkaConfig.apply(config, false), Time.SYSTEM));
    try {
      node.server.startup();
    } catch (RuntimeException e) {
      node.close();
      throw e;
    }
    return node;
  }

  /// Kafka would read a path with a comma as two folders, and write to both.
  private static String withoutComma(Path logs) {
    return Stream.of(logs, Path.of("").toAbsolutePath().relativize(logs))
        .map(Path::toString)
        .filter(path -> !path.contains(","))
        .findFirst()
        .orElseThrow(() -> new KafkaException("its path holds a comma. Choose another --data."));
  }

  private static void format(String folder) {
    try {
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(NODE)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName("CONTROLLER")
          .setMetadataLogDirectory(folder)
          .addDirectory(folder)
          .run();
    } catch (Exception e) {
      throw new KafkaException(e);
    }
  }

  private static void standAlone(Map<String, Object> config) {
    for (var topic : List.of("offsets.topic", "share.coordinator.state.topic")) {
      config.put(topic + ".replication.factor", "1");
      config.put(topic + ".num.partitions", 1);
    }
    config.put("share.coordinator.state.topic.min.isr", "1");
    config.put("transaction.state.log.replication.factor", "1");
    config.put("transaction.state.log.num.partitions", 1);
    config.put("transaction.state.log.min.isr", 1);
    config.put("auto.leader.rebalance.enable", false);
  }

  private static void beQuick(Map<String, Object> config) {
    // After a hard kill, the broker cannot register until its old session has run out.
    config.put("broker.session.timeout.ms", 2_500);
    config.put("broker.heartbeat.interval.ms", 250);
    config.put("controller.quorum.append.linger.ms", 0);
    config.put("group.initial.rebalance.delay.ms", 0);
    config.put("metadata.max.idle.interval.ms", 0);
    config.put("socket.send.buffer.bytes", -1);
    config.put("socket.receive.buffer.bytes", -1);
    config.put("metric.reporters", "");
  }

  private static void beSmall(Map<String, Object> config) {
    config.put("log.cleaner.dedupe.buffer.size", 2 * MIB);
    config.put("offsets.load.buffer.size", MIB);
    config.put("transaction.state.log.load.buffer.size", MIB);
    config.put("share.coordinator.load.buffer.size", MIB);
    config.put("socket.request.max.bytes", 32 * MIB);
    config.put("fetch.max.bytes", 16 * MIB);
    config.put("log.segment.bytes", 64 * MIB);
    config.put("log.index.size.max.bytes", MIB);
    config.put("offsets.topic.segment.bytes", 8 * MIB);
    config.put("transaction.state.log.segment.bytes", 8 * MIB);
    config.put("num.network.threads", 1);
    config.put("num.io.threads", 3);
    config.put("background.threads", 2);
    config.put("group.coordinator.threads", 1);
  }

  /// Loopback ports that are free at this moment, all different.
  public static List<Integer> freePorts(int count) {
    if (count == 0) {
      return List.of();
    }
    try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral(LOOPBACK))) {
      var ports = new ArrayList<>(freePorts(count - 1));
      ports.add(socket.getLocalPort());
      return List.copyOf(ports);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
