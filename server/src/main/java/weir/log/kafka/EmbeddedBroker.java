package weir.log.kafka;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static weir.log.kafka.BrokerNode.LOOPBACK;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import weir.fault.BadSetup;

/// A real Kafka broker in this process, on loopback. Weir's own listener takes a generated
/// password, so that other users of the machine cannot read the topics.
public final class EmbeddedBroker implements AutoCloseable {
  private static final String LOGS = "logs";

  private final BrokerNode node;
  private final Map<String, String> clientProperties;

  private EmbeddedBroker(BrokerNode node, int port, String login) {
    this.node = node;
    clientProperties =
        Map.of(
            "bootstrap.servers",
            LOOPBACK + ":" + port,
            "security.protocol",
            "SASL_PLAINTEXT",
            "sasl.mechanism",
            "PLAIN",
            "sasl.jaas.config",
            login);
  }

  /// Returns once the broker serves.
  ///
  /// @param plainPort for other programs, with no password
  /// @throws BadSetup if that port is taken, or the folder cannot be used
  public static EmbeddedBroker start(Path folder, OptionalInt plainPort) {
    plainPort.ifPresent(EmbeddedBroker::requireFree);
    try {
      var login = login(password(Files.createDirectories(folder)));
      var ports = BrokerNode.freePorts(2);
      int port = ports.getFirst();
      int controllerPort = ports.getLast();
      var config = listeners(port, controllerPort, plainPort, login);
      // Sync each batch before confirming it.
      config.put("log.flush.interval.messages", 1);
      config.put("message.max.bytes", TopicConfig.MESSAGE_BYTES);
      // A group that Kafka forgot would no longer hold trimming back.
      config.put("offsets.retention.minutes", 10 * 365 * 24 * 60);
      config.put("log.retention.check.interval.ms", 30_000);
      var node = BrokerNode.start(folder.resolve(LOGS), controllerPort, config);
      return new EmbeddedBroker(node, port, login);
    } catch (IOException | RuntimeException e) {
      throw new BadSetup(
          "The embedded Kafka broker cannot start in " + folder + ": " + Failures.rootMessage(e),
          e);
    }
  }

  /// All that the broker in `folder` holds now, for a backup. The password is no part of it.
  public static Map<Path, weir.backup.HeldFile> holdFiles(Path folder) throws IOException {
    return BrokerFiles.hold(folder.resolve(LOGS));
  }

  private static Map<String, Object> listeners(
      int port, int controllerPort, OptionalInt plainPort, String login) {
    var listeners =
        "WEIR://%s:%d,CONTROLLER://%s:%d".formatted(LOOPBACK, port, LOOPBACK, controllerPort);
    if (plainPort.isPresent()) {
      listeners += ",PLAIN://" + LOOPBACK + ":" + plainPort.getAsInt();
    }
    var config = new HashMap<String, Object>();
    config.put("listeners", listeners);
    config.put(
        "listener.security.protocol.map",
        "WEIR:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT,PLAIN:PLAINTEXT");
    config.put("inter.broker.listener.name", "WEIR");
    config.put("sasl.enabled.mechanisms", "PLAIN");
    config.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    config.put("sasl.mechanism.controller.protocol", "PLAIN");
    config.put("listener.name.weir.plain.sasl.jaas.config", login);
    config.put("listener.name.controller.plain.sasl.jaas.config", login);
    return config;
  }

  private static void requireFree(int port) {
    if (port < 1 || port > 65_535) {
      throw new BadSetup("--kafka-port " + port + " is no port. Choose one from 1 to 65535.");
    }
    try {
      new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK)).close();
    } catch (IOException e) {
      throw new BadSetup(
          "--kafka-port %d cannot be opened (%s). Choose another.".formatted(port, e.getMessage()));
    }
  }

  private static String login(String password) {
    return "%s required username=weir password=\"%2$s\" user_weir=\"%2$s\";"
        .formatted(PlainLoginModule.class.getName(), password);
  }

  private static String password(Path folder) throws IOException {
    var file = folder.resolve("password");
    if (!Files.exists(file)) {
      var secret = new byte[32];
      new SecureRandom().nextBytes(secret);
      // A temporary file is for its owner alone from the start.
      var draft = Files.createTempFile(folder, "password", ".new");
      Files.writeString(draft, HexFormat.of().formatHex(secret), WRITE, SYNC);
      Files.move(draft, file, ATOMIC_MOVE);
    }
    return Files.readString(file).strip();
  }

  /// What a client in this process needs to connect.
  public Map<String, String> clientProperties() {
    return clientProperties;
  }

  @Override
  public void close() {
    node.close();
  }
}
