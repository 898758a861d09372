package weir.bench.rig;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/// Clients of one cluster, tuned for throughput and as durable as Weir's.
public record Kafka(String servers) {
  public static final String RAW_TOPIC = "raw-data-ingested";

  public KafkaProducer<byte[], byte[]> producer(Map<String, ?> settings) {
    var config = with(settings);
    config.put("acks", "all");
    config.put("compression.type", "lz4");
    config.put("batch.size", 256 << 10);
    config.put("send.buffer.bytes", -1);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  public KafkaConsumer<byte[], byte[]> consumer(Map<String, ?> settings) {
    var config = with(settings);
    config.put("auto.offset.reset", "earliest");
    config.put("isolation.level", "read_committed");
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public void create(String topic, int partitions) throws ExecutionException, InterruptedException {
    try (var admin = Admin.create(with(Map.of()))) {
      admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
    }
  }

  private Map<String, Object> with(Map<String, ?> settings) {
    var config = new HashMap<String, Object>(settings);
    config.put("bootstrap.servers", servers);
    return config;
  }
}
