package weir.engine;

import java.time.Duration;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/// The limits on how much is sent, and when.
///
/// @param spacing the least time between the starts of two calls
/// @param maxBytes of a bulk body's items
/// @param maxRetryAfter the longest wait that an API may ask for
record Pace(
    int concurrency,
    Duration spacing,
    int maxRecords,
    long maxBytes,
    boolean uniqueKeys,
    Duration linger,
    Duration maxBackOff,
    Duration maxRetryAfter) {
  private static final Duration FIRST_BACK_OFF = Duration.ofMillis(200);

  /// Nanoseconds to wait after the given number of failures in a row. Jitter keeps the calls that
  /// failed together from coming back together.
  long backOff(int failures, @Nullable Duration retryAfter, RandomGenerator random) {
    long ceiling =
        Math.min(maxBackOff.toNanos(), FIRST_BACK_OFF.toNanos() << Math.min(failures - 1, 20));
    long usual = ceiling - random.nextLong(ceiling / 2 + 1);
    if (retryAfter == null || !retryAfter.isPositive()) {
      return usual;
    }
    return (retryAfter.compareTo(maxRetryAfter) > 0 ? maxRetryAfter : retryAfter).toNanos();
  }
}
