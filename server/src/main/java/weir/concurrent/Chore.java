package weir.concurrent;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Repeats a job in the background until it is closed. A failure is logged once, and the job goes
/// on.
public final class Chore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Signal stop = new Signal();
  private final Thread thread;

  private Chore(String name, Duration pause, Runnable job) {
    thread = Thread.ofPlatform().daemon().name(name).unstarted(() -> repeat(name, pause, job));
  }

  /// Runs `job` now, and again `pause` after each run ends.
  public static Chore every(Duration pause, String name, Runnable job) {
    var chore = new Chore(name, pause, job);
    chore.thread.start();
    return chore;
  }

  private void repeat(String name, Duration pause, Runnable job) {
    var trouble = new Trouble(LOG, name);
    try {
      while (stop.mark() == 0) {
        try {
          job.run();
          trouble.over();
        } catch (RuntimeException failure) {
          trouble.met(failure);
        }
        stop.await(0, pause);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stop.raise();
    Uninterruptibles.joinUninterruptibly(thread, GRACE);
  }
}
