package weir.log.kafka;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.Map;
import org.slf4j.LoggerFactory;

/// Keeps Kafka's chatter out of Weir's log.
final class KafkaLogging {
  /// Those that are off call routine events errors, or repeat what Weir reports in its own words.
  private static final Map<String, Level> LEVELS =
      Map.of(
          "kafka", Level.ERROR,
          "org.apache.kafka", Level.ERROR,
          "state.change.logger", Level.OFF,
          "org.apache.kafka.clients.NetworkClient", Level.OFF,
          "org.apache.kafka.clients.consumer.internals.CompletedFetch", Level.OFF,
          "org.apache.kafka.clients.producer.internals.Sender", Level.OFF);

  private KafkaLogging() {}

  /// Leaves alone a logger that has a level of its own, and all of them at the level `trace`.
  static void quieten() {
    LEVELS.forEach((name, level) -> {
      if (LoggerFactory.getLogger(name) instanceof Logger logger
          && logger.getLevel() == null
          && !logger.isTraceEnabled()) {
        logger.setLevel(level);
      }
    });
  }
}
