package weir.log.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.jspecify.annotations.Nullable;

/// The properties of Weir's Kafka clients. The user's own override those that only tune, and never
/// those that a promise rests on.
final class ClientConfig {
  private static final int BATCH_BYTES = 256 << 10;

  /// The embedded broker syncs each batch, and has only one partition to hold a buffer for.
  private static final int SYNCED_BATCH_BYTES = 2 << 20;

  private ClientConfig() {}

  static Map<String, Object> admin(KafkaSettings settings) {
    var config = common(settings);
    // A call that went to a frozen broker leaves time to try another.
    int patience = settings.alone() ? 15_000 : 5_000;
    config.putIfAbsent("request.timeout.ms", patience * 3 / 5);
    config.putIfAbsent(
        "default.api.timeout.ms",
        settings.clientProperties().getOrDefault("request.timeout.ms", "" + patience));
    return config;
  }

  static Map<String, Object> producer(KafkaSettings settings, int smallestMessageLimit) {
    var config = common(settings);
    // With one request in flight, batches form under load and a lone message does not wait.
    config.putIfAbsent("linger.ms", 0);
    config.put("max.in.flight.requests.per.connection", 1);
    config.putIfAbsent("compression.type", "lz4");
    // Long enough for another broker to take over from one that was killed.
    config.putIfAbsent("delivery.timeout.ms", 30_000);
    config.putIfAbsent("request.timeout.ms", 10_000);
    config.putIfAbsent("max.block.ms", 30_000);
    config.putIfAbsent("metadata.max.idle.ms", 86_400_000);
    // A refused batch is split into pieces of this size, so a larger one would be split for ever.
    config.put(
        "batch.size",
        Math.min(settings.alone() ? SYNCED_BATCH_BYTES : BATCH_BYTES, smallestMessageLimit));
    config.put("max.request.size", TopicConfig.MESSAGE_BYTES);
    config.put("acks", "all");
    config.put("enable.idempotence", true);
    config.put("partitioner.ignore.keys", false);
    config.remove("transactional.id");
    return config;
  }

  static Map<String, Object> consumer(KafkaSettings settings, @Nullable String group) {
    var config = common(settings);
    config.putIfAbsent("max.poll.records", 10_000);
    config.putIfAbsent("max.partition.fetch.bytes", 2 << 20);
    config.putIfAbsent("fetch.max.bytes", 4 << 20);
    // A partition that is resumed waits for the fetch that the idle ones have open.
    config.putIfAbsent("fetch.max.wait.ms", 100);
    // A group learns of added partitions only when its members fetch metadata.
    config.putIfAbsent("metadata.max.age.ms", 5_000);
    // Only the classic protocol lets a client ask for a session shorter than 45 s.
    config.put("group.protocol", "classic");
    config.putIfAbsent("session.timeout.ms", 8_000);
    config.putIfAbsent("heartbeat.interval.ms", 1_000);
    config.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    config.put("enable.auto.commit", false);
    config.put("auto.offset.reset", "none");
    config.put("isolation.level", "read_committed");
    config.put("allow.auto.create.topics", false);
    config.compute("group.id", (_, _) -> group);
    return config;
  }

  private static Map<String, Object> common(KafkaSettings settings) {
    var config = new HashMap<String, Object>(settings.clientProperties());
    config.putIfAbsent("retry.backoff.ms", 25);
    config.putIfAbsent("retry.backoff.max.ms", 400);
    config.putIfAbsent("reconnect.backoff.max.ms", 400);
    config.putIfAbsent("send.buffer.bytes", -1);
    config.putIfAbsent("receive.buffer.bytes", -1);
    config.putIfAbsent("enable.metrics.push", false);
    config.putIfAbsent("metric.reporters", "");
    return config;
  }
}
