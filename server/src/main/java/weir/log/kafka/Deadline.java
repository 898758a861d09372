package weir.log.kafka;

import java.time.Duration;

/// A moment on the clock that nobody can set back.
record Deadline(long nanoTime) {
  static Deadline in(Duration wait) {
    return new Deadline(System.nanoTime() + wait.toNanos());
  }

  boolean hasPassed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  Duration leftUpTo(Duration most) {
    return Duration.ofNanos(Math.clamp(nanoTime - System.nanoTime(), 0, most.toNanos()));
  }
}
