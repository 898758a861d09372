package weir.log.kafka;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fault.Outage;

/// Looks at Weir's topics twice a second, and opens or shuts the [Appender] by what it sees. That
/// is how an append can be refused at once, with nothing logged.
final class Watchman implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchman.class);
  private static final Duration ROUND = Duration.ofMillis(500);

  private final TopicKeeper keeper;
  private final Appender appender;
  private final Thread thread;

  Watchman(TopicKeeper keeper, Appender appender) {
    this.keeper = keeper;
    this.appender = appender;
    thread = Thread.ofPlatform().name("weir-log-watchman").daemon().start(this::watch);
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(ROUND);
        look();
      }
    } catch (InterruptedException _) {
      // Closed.
    }
  }

  private void look() {
    long confirmedBefore = appender.confirmed();
    try {
      if (appender.open(keeper.inspect())) {
        LOG.info("The log is available again.");
      }
    } catch (RuntimeException e) {
      // Brokers that confirm appends are busy, not away.
      boolean busy = e instanceof Outage && appender.confirmed() != confirmedBefore;
      var outage = Failures.whileRunning(e);
      if (!busy && !Thread.currentThread().isInterrupted() && appender.shut(outage)) {
        LOG.error("{}", outage.getMessage());
      }
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
