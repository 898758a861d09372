package weir.bench.rig;

import java.util.BitSet;
import weir.bench.measure.Check;
import weir.bench.measure.Stopwatch;

/// What an API has been sent. Each record must come once, and after its device's previous one.
public final class Arrivals {
  private final int expected;
  private final BitSet seen = new BitSet();
  private long answered;
  private long misplaced;
  private long firstCallNanos;
  private long lastAnswerNanos;

  Arrivals(int expected) {
    this.expected = expected;
  }

  synchronized void arrived(long nanos, int... numbers) {
    if (seen.isEmpty()) {
      firstCallNanos = nanos;
    }
    for (int n : numbers) {
      if (n < 0 || n >= expected) {
        misplaced++;
        continue;
      }
      if (seen.get(n) || (n >= Shape.DEVICES && !seen.get(n - Shape.DEVICES))) {
        misplaced++;
      }
      seen.set(n);
    }
  }

  synchronized void answered(int records) {
    answered += records;
    lastAnswerNanos = System.nanoTime();
  }

  /// Waits for them all, and returns the seconds from the first call to the last answer.
  public double drainSeconds() throws Exception {
    Check.reaches("Records delivered", this::answeredRightly, expected);
    synchronized (this) {
      return (lastAnswerNanos - firstCallNanos) / 1e9;
    }
  }

  /// Waits for them all, and returns the seconds from the watch's start to the last answer.
  public double secondsSince(Stopwatch watch) throws Exception {
    double drain = drainSeconds();
    synchronized (this) {
      return drain + (firstCallNanos - watch.startNanos()) / 1e9;
    }
  }

  private synchronized long answeredRightly() {
    Check.equal("Records that were unknown, repeated or out of order", misplaced, 0);
    return answered;
  }
}
