package weir.bench.measure;

import java.util.concurrent.Callable;

/// A figure counts only if the work behind it was right. These end the benchmark when it was not.
public final class Check {
  private static final int PATIENCE_SECONDS = 120;

  private Check() {}

  public static void that(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }

  public static void equal(String what, long found, long wanted) {
    equal(what, (Object) found, (Object) wanted);
  }

  public static void equal(String what, Object found, Object wanted) {
    if (!found.equals(wanted)) {
      throw new IllegalStateException("%s: %.300s, not %.300s".formatted(what, found, wanted));
    }
  }

  /// Waits for as long as the count keeps rising. It must then be exactly `wanted`.
  public static void reaches(String what, Callable<Long> count, long wanted) throws Exception {
    var stalled = Stopwatch.start();
    long found = count.call();
    while (found < wanted && stalled.seconds() < PATIENCE_SECONDS) {
      Thread.sleep(50);
      long next = count.call();
      stalled = next > found ? Stopwatch.start() : stalled;
      found = next;
    }
    equal(what, found, wanted);
  }
}
