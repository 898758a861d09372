package weir.bench.rig;

import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import weir.bench.measure.Stopwatch;

/// Puts a whole backlog before a running consumer at once, by writing it in a transaction. So the
/// consumer stays warm from round to round, and the writing is no part of its time.
public final class Feed implements AutoCloseable {
  private final KafkaProducer<byte[], byte[]> producer;

  public Feed(Kafka kafka) {
    producer =
        kafka.producer(Map.of("transactional.id", "feed", "transaction.timeout.ms", 600_000));
    producer.initTransactions();
  }

  /// Returns a watch that was started when the messages were released.
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send has.
  public Stopwatch release(int count, IntFunction<ProducerRecord<byte[], byte[]>> message) {
    producer.beginTransaction();
    for (int n = 0; n < count; n++) {
      producer.send(message.apply(n));
    }
    producer.flush();
    producer.commitTransaction();
    return Stopwatch.start();
  }

  @Override
  public void close() {
    producer.close();
  }
}
