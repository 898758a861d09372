package weir.log.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;

/// The settings that a topic has, judged against those that Weir wants.
record TopicConfig(String topic, Config config) {
  static final int MESSAGE_BYTES = 4 << 20;
  static final Duration SEGMENT_AGE = Duration.ofHours(1);

  // Kafka has no labels for topics, so Weir signs its own in a setting that only compaction reads.
  // The number is "WEIR" in ASCII. It lives and dies with the topic, and every node sees it.
  private static final String SIGNED_SETTING = "delete.retention.ms";
  private static final String SIGNATURE = "1464158546";

  /// For a topic that Weir creates.
  static Map<String, String> wanted(int replicas) {
    var config = new HashMap<String, String>();
    config.put("cleanup.policy", "delete");
    config.put("retention.ms", "-1");
    config.put("retention.bytes", "-1");
    // Trimming frees whole segments only.
    config.put("segment.bytes", "" + (64 << 20));
    config.put("segment.ms", "" + SEGMENT_AGE.toMillis());
    // Trimming goes by when a message was written, whatever time its producer claims.
    config.put("message.timestamp.type", "LogAppendTime");
    config.put("max.message.bytes", "" + MESSAGE_BYTES);
    config.put("min.insync.replicas", replicas >= 3 ? "2" : "1");
    config.put("unclean.leader.election.enable", "false");
    config.put(SIGNED_SETTING, SIGNATURE);
    return config;
  }

  boolean isWeirs() {
    return value(SIGNED_SETTING, "").equals(SIGNATURE);
  }

  /// A topic that a producer's first message brought into being has no settings of its own.
  boolean isUntouched() {
    return config.entries().stream()
        .noneMatch(entry -> entry.source() == ConfigSource.DYNAMIC_TOPIC_CONFIG);
  }

  int minInSync() {
    return Integer.parseInt(value("min.insync.replicas", "1"));
  }

  int messageLimit() {
    return usable(Integer.parseInt(value("max.message.bytes", "" + MESSAGE_BYTES)));
  }

  /// What is left after the batch's framing, and after lz4 has made random bytes a little longer.
  static int usable(int batchBytes) {
    int bytes = Math.min(batchBytes, MESSAGE_BYTES);
    return bytes - 256 - bytes / 4096;
  }

  /// Says how the topic could delete messages that nobody has read, and how to stop that.
  Optional<String> danger(KafkaSettings settings) {
    var found = new ArrayList<String>();
    var cures = new ArrayList<String>();
    var policy = value("cleanup.policy", "delete");
    boolean compacted = policy.contains("compact");
    if (compacted) {
      found.add("cleanup.policy=" + policy);
      cures.add("cleanup.policy=delete");
    }
    if (!settings.acceptTopicRetention() && !policy.isEmpty()) {
      for (var limit : List.of("retention.ms", "retention.bytes")) {
        long amount = Long.parseLong(value(limit, "-1"));
        if (amount >= 0 && amount < Long.MAX_VALUE) {
          found.add(limit + "=" + amount);
          cures.add(limit + "=-1");
        }
      }
    }
    if (found.isEmpty()) {
      return Optional.empty();
    }
    boolean secured = settings.clientProperties().containsKey("security.protocol");
    return Optional.of(
        """
        Topic %s could delete records that Weir has not read (%s). %s:
          kafka-configs.sh --bootstrap-server %s%s --alter --topic %s --add-config %s\
        """
            .formatted(
                topic,
                String.join(", ", found),
                compacted ? "Run" : "Give --accept-topic-retention to live with that, or run",
                settings.servers(),
                secured ? " --command-config KAFKA_CONFIG_FILE" : "",
                topic,
                String.join(",", cures)));
  }

  private String value(String name, String otherwise) {
    var entry = config.get(name);
    return entry == null || entry.value() == null ? otherwise : entry.value();
  }
}
