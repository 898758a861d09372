package weir.log.kafka;

import java.util.Map;
import java.util.Set;

/// How to reach Kafka, and what to expect of it.
///
/// @param clientProperties `bootstrap.servers`, with whatever SASL and TLS need
/// @param partitions for the topics that Weir creates
/// @param alone whether the broker is this process's own. Then readers join no group, and every
///   topic in `topics` counts as created by Weir
/// @param acceptTopicRetention whether an existing topic may have a retention limit
/// @param trimForeignTopics whether to trim topics that Weir did not create
/// @param topics those to create, check and keep in being. Only these can be appended to
public record KafkaSettings(
    Map<String, String> clientProperties,
    int partitions,
    boolean alone,
    boolean acceptTopicRetention,
    boolean trimForeignTopics,
    Set<String> topics) {
  public KafkaSettings {
    clientProperties = Map.copyOf(clientProperties);
    topics = Set.copyOf(topics);
  }

  String servers() {
    return clientProperties.getOrDefault("bootstrap.servers", "");
  }

  /// Leaves out the client properties, which hold passwords.
  @Override
  public String toString() {
    return "Kafka at " + servers();
  }
}
