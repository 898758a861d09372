package weir.ingestion;

import java.time.Duration;
import java.util.function.LongSupplier;
import weir.concurrent.Chore;
import weir.fault.Problem;
import weir.settlement.Settlement;

/// Refuses records for which there is no room: past the backlog limit, on a nearly full disk, or
/// while the log is behind.
public final class Admission implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final long MIN_FREE_BYTES = 256L << 20;

  /// Far less than the log needs to catch up, so it never runs dry.
  private static final Duration BEHIND_FOR = Duration.ofMillis(20);

  private final Chore watchingBacklog;
  private final Chore watchingDisk;
  private volatile boolean backlogFull;
  private volatile boolean diskFull;
  private volatile long behindUntil = System.nanoTime();

  /// Takes the free space of the disk that the embedded servers use.
  public Admission(Settlement settlement, long maxBacklog, LongSupplier freeBytes) {
    watchingBacklog =
        Chore.every(
            LOOK_EVERY, "measuring the backlog", () -> backlogFull = settlement.lag() > maxBacklog);
    watchingDisk =
        Chore.every(
            LOOK_EVERY.dividedBy(4),
            "measuring free space",
            () -> diskFull = freeBytes.getAsLong() < MIN_FREE_BYTES);
  }

  /// Never blocks.
  void check() {
    if (diskFull) {
      throw new Problem(
          503,
          "disk_full",
          "The disk of the data folder has under "
              + (MIN_FREE_BYTES >> 20)
              + " MiB free, so nothing was taken. Free some space.");
    }
    if (backlogFull) {
      throw new Problem(
          429,
          "backlog_full",
          "More records wait for processing than --max-backlog allows, so nothing was taken. Send this again later.");
    }
    if (System.nanoTime() - behindUntil < 0) {
      throw behind();
    }
  }

  /// The refusal of a request that the log had no room for. Those right behind it are then refused
  /// unread, so that the time goes to requests that can be taken.
  Problem logIsBehind() {
    behindUntil = System.nanoTime() + BEHIND_FOR.toNanos();
    return behind();
  }

  private static Problem behind() {
    return new Problem(
        429,
        "overloaded",
        "The log is behind, and took nothing of this request. Send it again shortly.");
  }

  @Override
  public void close() {
    watchingBacklog.close();
    watchingDisk.close();
  }
}
