package weir.bench.rig;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.measure.Check;

/// Checks what each round of ingestion has added to the raw topic.
public final class RawTopic implements AutoCloseable {
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<TopicPartition> partitions;
  private Map<TopicPartition, Long> checked;

  public RawTopic(Kafka kafka) {
    consumer = kafka.consumer(Map.of("max.poll.records", 200, "fetch.max.bytes", 1 << 20));
    partitions =
        consumer.partitionsFor(Kafka.RAW_TOPIC).stream()
            .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
            .toList();
    consumer.assign(partitions);
    checked = consumer.endOffsets(partitions);
  }

  /// Since the last call, the topic must have gained every confirmed record, and at most those more
  /// that were on their way when the load ended. The first few are read back.
  public void verify(Shape shape, long confirmed, long unanswered) throws InterruptedException {
    var ends = restingEnds();
    long added = sum(ends) - sum(checked);
    Check.that(
        added >= confirmed && added <= confirmed + unanswered,
        confirmed + " records were confirmed, but the topic gained " + added);
    checked.forEach(consumer::seek);
    var messages = consumer.poll(Duration.ofMinutes(1));
    Check.that(!messages.isEmpty(), "The topic's new messages cannot be read");
    for (var message : messages) {
      var envelope = JsonMapper.shared().readTree(message.value());
      List.of("recordId", "source", "ingestedAt").forEach(envelope::required);
      shape.verify(envelope.required("payload"));
    }
    checked = ends;
  }

  private Map<TopicPartition, Long> restingEnds() throws InterruptedException {
    var ends = consumer.endOffsets(partitions);
    Thread.sleep(250);
    return ends.equals(consumer.endOffsets(partitions)) ? ends : restingEnds();
  }

  private static long sum(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }

  @Override
  public void close() {
    consumer.close();
  }
}
