package weir.store;

import java.time.Duration;
import weir.fault.Problem;

/// The moment at which a query is cut off.
public record Deadline(long nanoTime) {
  public static Deadline after(Duration timeout) {
    return new Deadline(System.nanoTime() + timeout.toNanos());
  }

  /// What the user is told when a query is cut off.
  public static Problem exceeded() {
    return new Problem(
        422,
        "query_too_slow",
        "The query took too long and was stopped. Narrow it with source, from and to, declare an"
            + " index on the field that it tests, or use an export, which has no time limit.");
  }

  public boolean hasPassed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  /// The time that is left.
  ///
  /// @throws Problem if there is none
  public Duration remaining() {
    long nanos = nanoTime - System.nanoTime();
    if (nanos <= 0) {
      throw exceeded();
    }
    return Duration.ofNanos(nanos);
  }
}
