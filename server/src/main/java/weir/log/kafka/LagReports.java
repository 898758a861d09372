package weir.log.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/// Commits a reader's offsets to Kafka for lag tools to see. Each commit costs the broker a write,
/// so there is at most one a second.
final class LagReports {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final Consumer<?, ?> consumer;
  private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
  private Deadline due = Deadline.in(Duration.ZERO);
  private boolean unsent;

  LagReports(Consumer<?, ?> consumer) {
    this.consumer = consumer;
  }

  void note(TopicPartition partition, long next) {
    offsets.put(partition, new OffsetAndMetadata(next));
    unsent = true;
  }

  void forget(Collection<TopicPartition> partitions) {
    partitions.forEach(offsets::remove);
  }

  void sendIfDue() {
    if (due.hasPassed()) {
      send();
    }
  }

  void send() {
    if (unsent && !offsets.isEmpty()) {
      unsent = false;
      due = Deadline.in(INTERVAL);
      consumer.commitAsync(Map.copyOf(offsets), (_, failure) -> unsent |= failure != null);
    }
  }
}
