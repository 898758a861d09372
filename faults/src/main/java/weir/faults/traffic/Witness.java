package weir.faults.traffic;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import weir.faults.history.History;
import weir.log.Headers;
import weir.log.Topics;

/// Reads the raw topic with a plain Kafka consumer, so that Weir's counts are held against the log
/// itself.
final class Witness {
  private final String brokers;
  private final List<History.Logged> log = new ArrayList<>();

  Witness(String brokers) {
    this.brokers = brokers;
  }

  /// Reads the topic from its start. Call it once in each life of the topic, at the end.
  void readAll() throws InterruptedException {
    var config =
        Map.<String, Object>of(
            "bootstrap.servers",
            brokers,
            "max.poll.records",
            10_000,
            "allow.auto.create.topics",
            false);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      var partitions =
          consumer.partitionsFor(Topics.RAW).stream()
              .map(info -> new TopicPartition(Topics.RAW, info.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      var ends = consumer.endOffsets(partitions);
      Patience.until(
          "the raw topic is read",
          () -> {
            for (var messages = consumer.poll(Duration.ofMillis(200));
                !messages.isEmpty();
                messages = consumer.poll(Duration.ofMillis(200))) {
              messages.forEach(this::note);
            }
            return ends.entrySet().stream()
                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
          });
    }
  }

  private void note(ConsumerRecord<String, String> message) {
    if (message.headers().lastHeader(Headers.REPLAY) == null) {
      log.add(
          new History.Logged(
              Payloads.tagIn(message.value()),
              Payloads.idOf(Payloads.JSON.readTree(message.value()))));
    }
  }

  List<History.Logged> log() {
    return log;
  }
}
