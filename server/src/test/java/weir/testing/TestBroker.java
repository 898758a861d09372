package weir.testing;

import static weir.log.kafka.BrokerNode.LOOPBACK;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import weir.log.kafka.BrokerNode;

/// A test's own Kafka, as somebody else would run it: no password, and Kafka's defaults for topics.
/// It runs in the test's JVM, where a start takes under a second once the classes are loaded.
public final class TestBroker implements AutoCloseable {
  private final Path folder;
  private final int port;
  private final Map<String, Object> settings = new HashMap<>();
  private BrokerNode node;

  private TestBroker(Map<String, String> extras) throws IOException {
    folder = Files.createTempDirectory("weir-test-broker");
    port = BrokerNode.freePorts(1).getFirst();
    settings.put("listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    settings.put("inter.broker.listener.name", "CLIENT");
    settings.putAll(extras);
  }

  public static TestBroker start() {
    return start(Map.of());
  }

  /// Takes broker settings. The listeners are called `CLIENT` and `CONTROLLER`.
  public static TestBroker start(Map<String, String> settings) {
    try {
      var broker = new TestBroker(settings);
      broker.restart();
      return broker;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// For `--kafka`.
  public String address() {
    return LOOPBACK + ":" + port;
  }

  public Map<String, String> clientProperties() {
    return Map.of("bootstrap.servers", address());
  }

  public Admin admin() {
    return Admin.create(new HashMap<>(clientProperties()));
  }

  public KafkaProducer<String, String> producer(Map<String, ?> extras) {
    return new KafkaProducer<>(with(extras), new StringSerializer(), new StringSerializer());
  }

  /// Reads from the earliest message, unless `extras` says otherwise.
  public KafkaConsumer<String, String> consumer(Map<String, ?> extras) {
    var config = with(extras);
    config.putIfAbsent("auto.offset.reset", "earliest");
    return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
  }

  private Map<String, Object> with(Map<String, ?> extras) {
    var config = new HashMap<String, Object>(clientProperties());
    config.putAll(extras);
    return config;
  }

  public void stop() {
    if (node != null) {
      node.close();
      node = null;
    }
  }

  /// Comes back on the same port, with the same messages.
  public void restart() {
    stop();
    int controller = BrokerNode.freePorts(2).stream().filter(p -> p != port).findAny().get();
    settings.put(
        "listeners", "CLIENT://%s,CONTROLLER://%s:%d".formatted(address(), LOOPBACK, controller));
    node = BrokerNode.start(folder, controller, settings);
  }

  /// How many bytes partition 0 of the topic holds.
  public long size(String topic) throws IOException {
    return Files.size(firstSegment(topic));
  }

  /// Comes back as after a power cut that kept only `size` bytes of partition 0 of the topic.
  public void restartCutTo(String topic, long size) throws IOException {
    stop();
    try (var segment = FileChannel.open(firstSegment(topic), StandardOpenOption.WRITE)) {
      segment.truncate(size);
    }
    Files.delete(folder.resolve(".kafka_cleanshutdown"));
    Files.delete(folder.resolve("recovery-point-offset-checkpoint"));
    restart();
  }

  private Path firstSegment(String topic) {
    return folder.resolve(topic + "-0").resolve("0".repeat(20) + ".log");
  }

  /// Comes back on the same port as a new, empty cluster.
  public void replace() {
    close();
    restart();
  }

  @Override
  public void close() {
    stop();
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
