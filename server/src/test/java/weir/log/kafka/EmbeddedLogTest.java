package weir.log.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.log.Reading.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fault.BadSetup;
import weir.log.Log;
import weir.log.LogContract;
import weir.log.Reading;

class EmbeddedLogTest extends LogContract {
  private static Path folder;
  private static int plainPort;
  private static EmbeddedBroker broker;

  @BeforeAll
  static void startBroker(@TempDir Path scratch) {
    folder = scratch.resolve("my data");
    plainPort = BrokerNode.freePorts(1).getFirst();
    broker = EmbeddedBroker.start(folder, OptionalInt.of(plainPort));
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  private static KafkaSettings settings(Map<String, String> client, String topic) {
    return new KafkaSettings(client, 12, true, false, false, Set.of(topic));
  }

  private static Map<String, Object> plain(Map<String, ?> extras) {
    var config = new HashMap<String, Object>(extras);
    config.put("bootstrap.servers", "127.0.0.1:" + plainPort);
    return config;
  }

  @Override
  protected Log open(String name) {
    return KafkaLog.open(settings(broker.clientProperties(), name));
  }

  @Override
  protected KafkaProducer<String, String> outsider(Map<String, ?> settings) {
    return new KafkaProducer<>(plain(settings), new StringSerializer(), new StringSerializer());
  }

  @Override
  protected Admin admin() {
    return Admin.create(plain(Map.of()));
  }

  @Test
  void keepsMessagesAndTheirPositionsOverARestart() {
    var position = append("kept").getFirst();
    log.close();
    broker.close();

    broker = EmbeddedBroker.start(folder, OptionalInt.of(plainPort));
    log = open(topic);

    try (var reading = new Reading(log.read(topic)).untilMessages(1)) {
      assertThat(reading.messages().getFirst().position()).isEqualTo(position);
    }
  }

  @Test
  void takesOnlyThePasswordThatItKeepsForItsOwner() throws IOException {
    var file = folder.resolve("password");
    var password = Files.readString(file);
    var client = new HashMap<>(broker.clientProperties());
    client.compute("sasl.jaas.config", (_, login) -> login.replace(password, "guess"));

    assertThatThrownBy(() -> KafkaLog.open(settings(client, topic))).isInstanceOf(BadSetup.class);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void namesAPortThatIsTaken(@TempDir Path other) {
    assertThatThrownBy(() -> EmbeddedBroker.start(other, OptionalInt.of(plainPort)))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("--kafka-port " + plainPort)
        .hasMessageNotContaining("\n");
  }

  @Test
  void refusesAPathThatKafkaWouldSplit(@TempDir Path other) {
    assertThatThrownBy(() -> EmbeddedBroker.start(other.resolve("a,b"), OptionalInt.empty()))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("comma");
  }

  @Test
  void letsOtherProgramsMakeTopicsAndReadThemInGroups() throws Exception {
    var text = new StringDeserializer();
    var inGroup = Map.of("group.id", "others", "auto.offset.reset", "earliest");
    try (var admin = admin();
        var producer = outsider(Map.of());
        var consumer = new KafkaConsumer<>(plain(inGroup), text, text)) {
      admin.createTopics(List.of(new NewTopic("theirs", 2, (short) 1))).all().get();
      producer.send(new ProducerRecord<>("theirs", "hello")).get();
      consumer.subscribe(List.of("theirs"));

      var records =
          patiently().until(() -> consumer.poll(Duration.ofMillis(50)), r -> !r.isEmpty());

      assertThat(records.iterator().next().value()).isEqualTo("hello");
    }
  }

  @Test
  void liftsTheRetentionOfATopicThatAProducerMadeFirst() throws Exception {
    try (var producer = outsider(Map.of())) {
      producer.send(new ProducerRecord<>("early", "first")).get();
    }

    try (var early = open("early");
        var reading = new Reading(early.read("early")).untilMessages(1);
        var brokers = new Brokers(settings(broker.clientProperties(), topic))) {
      assertThat(reading.values()).containsExactly("first");
      assertThat(brokers.config("early").config().get("retention.ms").value()).isEqualTo("-1");
    }
  }
}
