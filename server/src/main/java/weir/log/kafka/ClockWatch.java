package weir.log.kafka;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.concurrent.Chore;

/// Tells its listeners when the time of day has been set back.
///
/// Kafka's clients time their polls, back-offs and heartbeats by the time of day. Set back by an
/// hour, a client can sit out that hour, so each is replaced by one that never knew the old time.
final class ClockWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClockWatch.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(500);

  /// A smaller step is sooner waited out.
  private static final Duration STEP = Duration.ofSeconds(2);

  private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
  private final Chore looking;
  private long lastMillis = System.currentTimeMillis();

  ClockWatch() {
    looking = Chore.every(LOOK_EVERY, "watching the clock", this::look);
  }

  void add(Runnable listener) {
    listeners.add(listener);
  }

  void remove(Runnable listener) {
    listeners.remove(listener);
  }

  private void look() {
    long now = System.currentTimeMillis();
    var back = Duration.ofMillis(lastMillis - now);
    lastMillis = now;
    if (back.compareTo(STEP) > 0) {
      LOG.warn(
          "The clock was set back by about {} s. Connecting to Kafka afresh.", back.toSeconds());
      listeners.forEach(Runnable::run);
    }
  }

  @Override
  public void close() {
    looking.close();
  }
}
