package weir.ingestion;

import java.time.Duration;
import java.util.function.LongSupplier;
import weir.concurrent.Chore;
import weir.fault.Problem;
import weir.settlement.Settlement;

/// Refuses records for which there is no room: past the backlog limit, or on a nearly full disk.
public final class Admission implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final long MIN_FREE_BYTES = 256L << 20;

  private final Chore watchingBacklog;
  private final Chore watchingDisk;
  private volatile boolean backlogFull;
  private volatile boolean diskFull;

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
  }

  @Override
  public void close() {
    watchingBacklog.close();
    watchingDisk.close();
  }
}
