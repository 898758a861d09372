package weir.query;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import weir.fault.Problem;

/// Bounds how much of one kind of work goes on at once. The rest waits its turn, though not for
/// long.
final class Lane {
  interface Place extends AutoCloseable {
    @Override
    void close();
  }

  private final String kind;
  private final int width;
  private final Duration patience;
  private final Semaphore free;

  Lane(String kind, int width, Duration patience) {
    this.kind = kind;
    this.width = width;
    this.patience = patience;
    this.free = new Semaphore(width, true);
  }

  /// @throws Problem 429 if no place comes free in time
  Place enter() throws InterruptedException {
    return enter(1);
  }

  /// Work that weighs more than the lane is wide has it to itself.
  Place enter(int weight) throws InterruptedException {
    int taken = Math.min(weight, width);
    if (!free.tryAcquire(taken, patience.toNanos(), TimeUnit.NANOSECONDS)) {
      throw new Problem(
          429, "too_many_queries", "This node is busy with other " + kind + ". Try again shortly.");
    }
    return () -> free.release(taken);
  }
}
