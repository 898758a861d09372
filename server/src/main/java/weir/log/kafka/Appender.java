package weir.log.kafka;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import weir.fault.Outage;
import weir.log.AppendFailed;
import weir.log.AppendFailed.Kind;
import weir.log.Outgoing;
import weir.record.Position;

/// Admits appends or refuses them, and queues them for the one thread that may block on Kafka's
/// producer.
final class Appender implements AutoCloseable {
  /// An append is admitted while less than this is unconfirmed, however large it is itself, so
  /// small ones cannot starve a large one.
  private static final long UNCONFIRMED_BYTES = 32 << 20;

  private static final int BOOKKEEPING_BYTES = 160;
  private static final Duration LAST_CALL = Duration.ofSeconds(5);

  private sealed interface State {}

  private record Open(Sender sender) implements State {}

  private record Shut(Outage outage) implements State {}

  private final Brokers brokers;
  private final KafkaSettings settings;
  private final ExecutorService queue =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("weir-log-appender").daemon().factory());
  private final AtomicLong unconfirmedBytes = new AtomicLong();
  private final AtomicLong confirmed = new AtomicLong();
  private volatile State state = new Shut(Failures.outage("it is not open"));
  private volatile Map<String, OwnTopic> topics = Map.of();

  Appender(Brokers brokers, KafkaSettings settings) {
    this.brokers = brokers;
    this.settings = settings;
  }

  /// Lets appends through to these topics.
  synchronized void open(Map<String, OwnTopic> current) {
    if (!queue.isShutdown() && (state instanceof Shut || !current.equals(topics))) {
      var next = new Open(new Sender(brokers, settings, current));
      topics = current;
      replace(next, Duration.ZERO);
    }
  }

  /// Fails what is under way, and gives what comes to a new producer.
  synchronized void renew() {
    if (state instanceof Open) {
      replace(new Open(new Sender(brokers, settings, topics)), Duration.ZERO);
    }
  }

  /// Fails what is under way, and refuses what comes.
  synchronized void shut(Outage outage) {
    replace(new Shut(outage), Duration.ZERO);
  }

  private void replace(State next, Duration patience) {
    var before = state;
    state = next;
    if (before instanceof Open(var sender)) {
      sender.close(patience);
    }
  }

  void requireOpen() {
    if (state instanceof Shut(var outage)) {
      throw outage;
    }
  }

  /// How many appends have succeeded so far.
  long confirmed() {
    return confirmed.get();
  }

  int messageLimit(String topic) {
    var own = topics.get(topic);
    return own == null ? TopicConfig.usable(TopicConfig.MESSAGE_BYTES) : own.messageLimit();
  }

  CompletableFuture<List<Position>> append(List<Outgoing> messages) {
    if (messages.isEmpty()) {
      return CompletableFuture.completedFuture(List.of());
    }
    try {
      long bytes = weigh(messages);
      sender();
      if (unconfirmedBytes.getAndAdd(bytes) >= UNCONFIRMED_BYTES) {
        unconfirmedBytes.addAndGet(-bytes);
        throw new AppendFailed(Kind.OVERLOADED, "Too much is waiting for the log", null);
      }
      var done = new CompletableFuture<List<Position>>();
      var result = done.whenComplete((_, failure) -> release(bytes, failure));
      queue.execute(() -> send(messages, done));
      return result;
    } catch (RejectedExecutionException _) {
      return CompletableFuture.failedFuture(
          new AppendFailed(Kind.UNREACHABLE, "The log is closed", null));
    } catch (AppendFailed | IllegalArgumentException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private void send(List<Outgoing> messages, CompletableFuture<List<Position>> done) {
    try {
      sender().send(messages, done);
    } catch (AppendFailed e) {
      done.completeExceptionally(e);
    }
  }

  private void release(long bytes, @Nullable Throwable failure) {
    unconfirmedBytes.addAndGet(-bytes);
    if (failure == null) {
      confirmed.incrementAndGet();
    }
  }

  private Sender sender() {
    return switch (state) {
      case Open(var sender) -> sender;
      case Shut(var outage) ->
          throw new AppendFailed(Kind.UNREACHABLE, Failures.rootMessage(outage), outage);
    };
  }

  /// Kafka would refuse an oversized message only after logging those around it.
  private long weigh(List<Outgoing> messages) {
    var own = topics;
    long total = 0;
    for (var message : messages) {
      var topic = own.get(message.topic());
      if (topic == null) {
        throw new IllegalArgumentException("The log was not opened for " + message.topic());
      }
      int bytes = message.size();
      if (bytes > topic.messageLimit()) {
        throw new IllegalArgumentException(bytes + " bytes are too many for " + message.topic());
      }
      total += bytes + BOOKKEEPING_BYTES;
    }
    return total;
  }

  /// Gives what was admitted a few seconds to be confirmed.
  @Override
  public synchronized void close() {
    queue.shutdown();
    var _ = Uninterruptibles.awaitTerminationUninterruptibly(queue, LAST_CALL);
    replace(new Shut(Failures.outage("it is closed")), LAST_CALL);
  }
}
