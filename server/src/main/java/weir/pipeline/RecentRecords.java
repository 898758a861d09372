package weir.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import weir.format.EnvelopeReader;
import weir.log.Extent;
import weir.log.Headers;
import weir.log.Log;
import weir.log.Message;
import weir.log.Subscription;
import weir.log.Topics;
import weir.record.Envelope;
import weir.record.Partition;

/// Finds a source's newest raw records by reading the end of the raw topic.
final class RecentRecords {
  /// How far back to look in each partition, in widening steps.
  private static final List<Integer> WINDOWS = List.of(1_000, 20_000, 400_000);

  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int MAX_BYTES = 8 << 20;

  private final Log log;

  RecentRecords(Log log) {
    this.log = log;
  }

  /// Up to `limit` of them, newest first: fewer if they are large, or far behind other sources'
  /// records.
  List<Envelope.Valid> of(String source, int limit) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    var extents = log.extents(Topics.RAW);
    var newest = new Newest(limit);
    try (var subscription = log.read(Topics.RAW)) {
      int read = 0;
      for (int window : WINDOWS) {
        var stretches = new HashMap<Partition, Extent>();
        for (var entry : extents.entrySet()) {
          var extent = entry.getValue();
          stretches.put(
              entry.getKey(),
              new Extent(Math.max(extent.start(), extent.end() - window), extent.end() - read));
        }
        stretches.values().removeIf(stretch -> stretch.start() >= stretch.end());
        read(subscription, stretches, deadline, message -> newest.offer(message, source));
        if (newest.isFull()) {
          break;
        }
        read = window;
      }
    }
    return newest.records.values().stream().toList().reversed();
  }

  private static void read(
      Subscription subscription,
      Map<Partition, Extent> stretches,
      long deadline,
      Consumer<Message> action) {
    var unsought = new HashSet<>(stretches.keySet());
    while (!stretches.isEmpty() && System.nanoTime() - deadline < 0) {
      for (var partition : subscription.assigned()) {
        if (unsought.remove(partition)) {
          subscription.seek(partition, requireNonNull(stretches.get(partition)).start());
        }
      }
      subscription.pause(
          Sets.difference(subscription.assigned(), stretches.keySet()).immutableCopy());
      for (var slice : subscription.poll(Duration.ofMillis(200))) {
        var stretch = stretches.get(slice.partition());
        if (stretch != null) {
          slice.messages().stream()
              .filter(message -> message.position().offset() < stretch.end())
              .forEach(action);
          if (slice.next() >= stretch.end()) {
            stretches.remove(slice.partition());
          }
        }
      }
    }
  }

  /// The newest of the records offered, within a number and a size.
  private static final class Newest {
    private final EnvelopeReader envelopes = new EnvelopeReader();
    private final TreeMap<Message, Envelope.Valid> records =
        new TreeMap<>(
            Comparator.comparing(Message::timestamp)
                .thenComparingInt(message -> message.position().partition().number())
                .thenComparingLong(message -> message.position().offset()));
    private final int limit;
    private long bytes;
    private boolean overflowed;

    Newest(int limit) {
      this.limit = limit;
    }

    void offer(Message message, String source) {
      if (!message.headers().containsKey(Headers.REPLAY)
          && envelopes.read(message.value()) instanceof Envelope.Valid record
          && record.source().equals(source)) {
        records.put(message, record);
        bytes += record.payload().length();
        while (records.size() > limit || bytes > MAX_BYTES) {
          bytes -= requireNonNull(records.pollFirstEntry()).getValue().payload().length();
          overflowed = true;
        }
      }
    }

    boolean isFull() {
      return overflowed || records.size() == limit;
    }
  }
}
