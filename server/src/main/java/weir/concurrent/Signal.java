package weir.concurrent;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/// Wakes the threads of this process that would otherwise poll for a change.
public final class Signal {
  private long count;

  public synchronized void raise() {
    count++;
    notifyAll();
  }

  /// Take a mark, look at the state, and then [#await] with that mark: no change in between is
  /// missed.
  public synchronized long mark() {
    return count;
  }

  /// Returns when the signal was raised after `mark`, or after `timeout`, or now and then early.
  @SuppressWarnings("WaitNotInLoop") // Callers loop on the state that they care about.
  public synchronized void await(long mark, Duration timeout) throws InterruptedException {
    if (count == mark) {
      TimeUnit.NANOSECONDS.timedWait(this, timeout.toNanos());
    }
  }
}
