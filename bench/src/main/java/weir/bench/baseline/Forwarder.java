package weir.bench.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Http;
import weir.bench.rig.Kafka;

/// The usual way from a topic to an API: a consumer for each partition, which sends when its batch
/// is full or has waited long enough. With batches of one, it is a one-by-one consumer.
public final class Forwarder implements AutoCloseable {
  private final Kafka kafka;
  private final Http api;
  private final int batchSize;
  private final Duration longestWait;
  private final List<Thread> threads;
  private volatile boolean closed;

  public Forwarder(
      Kafka kafka, String topic, int partitions, Http api, int batchSize, Duration longestWait) {
    this.kafka = kafka;
    this.api = api;
    this.batchSize = batchSize;
    this.longestWait = longestWait;
    threads =
        IntStream.range(0, partitions)
            .mapToObj(number -> new TopicPartition(topic, number))
            .map(partition -> Thread.ofPlatform().start(() -> forward(partition)))
            .toList();
  }

  private void forward(TopicPartition partition) {
    try (var consumer = kafka.consumer(Map.of("group.id", partition.toString()))) {
      consumer.assign(List.of(partition));
      var waiting = new ArrayDeque<String>();
      var oldest = Stopwatch.start();
      while (!closed) {
        if (waiting.size() < batchSize) {
          var messages = consumer.poll(Duration.ofMillis(waiting.isEmpty() ? 500 : 10));
          oldest = waiting.isEmpty() ? Stopwatch.start() : oldest;
          messages.forEach(message -> waiting.add(new String(message.value(), UTF_8)));
        }
        boolean due = !waiting.isEmpty() && oldest.millis() >= longestWait.toMillis();
        if (due || waiting.size() >= batchSize) {
          send(waiting);
          oldest = Stopwatch.start();
        }
      }
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private void send(ArrayDeque<String> waiting) throws IOException, InterruptedException {
    if (batchSize == 1) {
      api.post("/one", waiting.remove());
      return;
    }
    var array = new StringJoiner(",", "[", "]");
    for (int i = 0; i < batchSize && !waiting.isEmpty(); i++) {
      array.add(waiting.remove());
    }
    api.post("/bulk", array.toString());
  }

  @Override
  public void close() {
    closed = true;
    threads.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
