package weir.log.kafka;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.log.Slice;
import weir.log.Subscription;
import weir.record.Partition;

/// Follows a topic by name through its lives, with a new [Reader] for each.
final class KafkaSubscription implements Subscription {
  /// How long the consumer is left alone before the poll looks for other news.
  private static final Duration STEP = Duration.ofMillis(100);

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  private final Brokers brokers;
  private final ClockWatch clock;
  private final KafkaSettings settings;
  private final String topic;
  private final @Nullable String group;
  private final AtomicBoolean woken = new AtomicBoolean();
  private final AtomicBoolean outdated = new AtomicBoolean();
  private final Runnable renewal = this::renew;
  private final Semaphore news = new Semaphore(0);
  private volatile @Nullable Reader reader;
  private @Nullable CompletableFuture<Optional<TopicDescription>> look;
  private Deadline nextLook = Deadline.in(Duration.ZERO);
  private Set<Partition> held = Set.of();

  KafkaSubscription(
      Brokers brokers,
      ClockWatch clock,
      KafkaSettings settings,
      String topic,
      @Nullable String group) {
    this.brokers = brokers;
    this.settings = settings;
    this.topic = topic;
    this.group = group;
    this.clock = clock;
    clock.add(renewal);
  }

  @Override
  public Set<Partition> assigned() {
    var current = reader;
    return current == null ? Set.of() : current.assigned();
  }

  @Override
  public Set<Partition> unpositioned() {
    var current = reader;
    return current == null ? Set.of() : current.unpositioned();
  }

  @Override
  public void seek(Partition partition, long offset, int leaderEpoch) {
    var current = reader;
    if (current != null) {
      current.seek(partition, offset, leaderEpoch);
    }
  }

  @Override
  public void pause(Set<Partition> partitions) {
    held = Set.copyOf(partitions);
  }

  @Override
  public List<Slice> poll(Duration timeout) {
    var deadline = Deadline.in(timeout);
    try {
      do {
        var before = reader;
        var slices = step(woken.get() ? Duration.ZERO : deadline.leftUpTo(STEP));
        var after = reader;
        boolean reassigned =
            (after != null && after.wasReassigned()) || (before != null && after != before);
        if (woken.getAndSet(false) || reassigned || !slices.isEmpty()) {
          return slices;
        }
      } while (!deadline.hasPassed());
    } catch (InterruptedException | InterruptException _) {
      Thread.currentThread().interrupt();
    } catch (BadSetup e) {
      throw Failures.whileRunning(e);
    }
    return List.of();
  }

  private List<Slice> step(Duration wait) throws InterruptedException {
    if (outdated.getAndSet(false)) {
      startAfresh();
      return List.of();
    }
    try {
      if (follow()) {
        return List.of();
      }
      var current = reader;
      if (current != null) {
        return read(current, wait);
      }
    } catch (Outage _) {
      // The broker is away, which the caller sees as a quiet topic.
    }
    var _ = news.tryAcquire(wait.toNanos(), NANOSECONDS);
    news.drainPermits();
    return List.of();
  }

  private List<Slice> read(Reader current, Duration wait) {
    try {
      return current.poll(wait, held);
    } catch (Reader.TopicGone _) {
      startAfresh();
    } catch (WakeupException _) {
      // The poll loop sees why.
    } catch (InterruptException e) {
      throw e;
    } catch (KafkaException e) {
      var inGroup = group == null ? "" : " in group " + group;
      throw Failures.of(e, settings, "read topic " + topic + inGroup + " (Read)");
    }
    return List.of();
  }

  /// Looks the topic up now and then, without waiting for the answer. Returns whether the reader
  /// was replaced.
  @SuppressWarnings("FutureReturnValueIgnored") // The outcome is read from `look`.
  private boolean follow() {
    if (look == null && nextLook.hasPassed()) {
      nextLook = Deadline.in(reader == null ? STEP.multipliedBy(2) : BETWEEN_LOOKS);
      look = brokers.lookUp(topic);
      look.whenComplete((_, _) -> news.release());
    }
    var answered = look;
    if (answered == null || !answered.isDone()) {
      return false;
    }
    look = null;
    var life = brokers.await(answered, Brokers.describing(topic)).map(TopicLife::of);
    var current = reader;
    if (current != null && life.filter(current::reads).isPresent()) {
      current.grow(life.get());
      return false;
    }
    dropReader();
    if (life.isPresent()) {
      var next = new Reader(brokers, settings, life.get(), group);
      reader = next;
      next.start();
    }
    return current != null || life.isPresent();
  }

  /// Has the polling thread replace its reader.
  private void renew() {
    outdated.set(true);
    wake();
  }

  private void startAfresh() {
    dropReader();
    look = null;
    nextLook = Deadline.in(Duration.ZERO);
  }

  private void dropReader() {
    var current = reader;
    reader = null;
    if (current != null) {
      current.close();
    }
  }

  @Override
  public void report(Map<Partition, Long> next) {
    var current = reader;
    if (current != null && group != null) {
      next.forEach(current::report);
    }
  }

  @Override
  public void wake() {
    woken.set(true);
    news.release();
    var current = reader;
    if (current != null) {
      current.wake();
    }
  }

  @Override
  public void close() {
    clock.remove(renewal);
    dropReader();
  }
}
