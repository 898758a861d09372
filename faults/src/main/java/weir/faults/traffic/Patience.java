package weir.faults.traffic;

import java.time.Duration;

/// Waits for what must come true by itself.
public final class Patience {
  private static final Duration LIMIT = Duration.ofMinutes(3);
  private static final Duration PAUSE = Duration.ofMillis(100);

  public interface Condition {
    boolean holds() throws InterruptedException;
  }

  private Patience() {}

  /// Throws [IllegalStateException] if it has not come true within minutes.
  public static void until(String what, Condition condition) throws InterruptedException {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.holds()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException(
            "Gave up after " + LIMIT.toMinutes() + " minutes of waiting until " + what);
      }
      Thread.sleep(PAUSE);
    }
  }
}
