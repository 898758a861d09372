package weir.log.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import weir.log.AppendFailed;
import weir.log.AppendFailed.Kind;
import weir.log.Outgoing;
import weir.record.Position;

/// One Kafka producer, for one life of each topic.
///
/// A producer does not say which life of a topic it wrote to, and moves on to a new one without a
/// word. But it cannot do so without fetching metadata, so after each fetch the topics' ids are
/// looked up once before any more positions are given out.
final class Sender {
  private final Brokers brokers;
  private final Map<String, OwnTopic> topics;
  private final MetadataSpy spy = new MetadataSpy();
  private final KafkaProducer<@Nullable String, byte[]> producer;
  private volatile boolean closed;
  private CompletableFuture<?> sameTopics = CompletableFuture.completedFuture(true);

  Sender(Brokers brokers, KafkaSettings settings, Map<String, OwnTopic> topics) {
    this.brokers = brokers;
    this.topics = topics;
    int smallest = topics.values().stream().mapToInt(OwnTopic::messageLimit).min().orElseThrow();
    try {
      var config = ClientConfig.producer(settings, smallest);
      producer = new KafkaProducer<>(config, spy, new ByteArraySerializer());
    } catch (KafkaException e) {
      throw Failures.ofConstructing(e, settings);
    }
  }

  /// Blocks while the producer's buffer is full. For one thread.
  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of every outcome.
  void send(List<Outgoing> messages, CompletableFuture<List<Position>> done) {
    var positions = new Position[messages.size()];
    var unconfirmed = new AtomicInteger(positions.length);
    try {
      for (int i = 0; i < positions.length && !done.isDone(); i++) {
        int index = i;
        var message = messages.get(i);
        var life = Objects.requireNonNull(topics.get(message.topic())).life();
        producer.send(
            record(message),
            (written, failure) -> {
              if (failure != null) {
                done.completeExceptionally(unknown(failure));
                return;
              }
              positions[index] = life.partition(written.partition()).at(written.offset());
              if (unconfirmed.decrementAndGet() == 0) {
                confirm(Arrays.asList(positions), done);
              }
            });
      }
    } catch (RuntimeException e) {
      done.completeExceptionally(unknown(e));
    }
  }

  private static ProducerRecord<@Nullable String, byte[]> record(Outgoing message) {
    var record = new ProducerRecord<>(message.topic(), message.key(), message.value().toArray());
    if (!message.headers().isEmpty()) {
      message.headers().forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    }
    return record;
  }

  /// Runs on the producer's own thread, which is also the one that fetches metadata.
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to `done`.
  private void confirm(List<Position> positions, CompletableFuture<List<Position>> done) {
    if (spy.fetched || sameTopics.isCompletedExceptionally()) {
      spy.fetched = false;
      sameTopics =
          CompletableFuture.allOf(
              topics.values().stream()
                  .map(topic -> requireAlive(topic.life()))
                  .toArray(CompletableFuture<?>[]::new));
    }
    sameTopics.whenComplete((_, failure) -> {
      if (failure == null) {
        done.complete(positions);
      } else {
        done.completeExceptionally(unknown(failure));
      }
    });
  }

  private CompletableFuture<Void> requireAlive(TopicLife life) {
    return brokers
        .lookUp(life.name())
        .thenAccept(now -> {
          if (now.filter(topic -> TopicLife.of(topic).id().equals(life.id())).isEmpty()) {
            throw new IllegalStateException("topic " + life.name() + " was deleted");
          }
        });
  }

  private AppendFailed unknown(Throwable failure) {
    var reason =
        closed ? "the brokers went away or a topic changed" : Failures.rootMessage(failure);
    var hint = failure instanceof AuthorizationException ? " (Write is not permitted)" : "";
    return new AppendFailed(
        Kind.OUTCOME_UNKNOWN, "The log did not confirm: " + reason + hint, failure);
  }

  /// Appends that are unconfirmed after `patience` fail.
  void close(Duration patience) {
    closed = true;
    producer.close(patience);
  }

  /// Encodes keys. A serialiser is the one place where a producer tells of its metadata fetches.
  private static final class MetadataSpy
      implements Serializer<@Nullable String>, ClusterResourceListener {
    volatile boolean fetched;

    @Override
    public void onUpdate(ClusterResource cluster) {
      fetched = true;
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable String key) {
      return key == null ? null : key.getBytes(UTF_8);
    }
  }
}
