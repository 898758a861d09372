package weir.settlement;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import weir.catalog.Ledger;
import weir.log.Log;
import weir.log.Topics;
import weir.record.Partition;

/// Holds the log against the catalog's positions. Blocks, and throws [weir.fault.Outage] if either
/// is away.
public final class Settlement {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

  private final Log log;
  private final Ledger ledger;

  public Settlement(Log log, Ledger ledger) {
    this.log = log;
    this.ledger = ledger;
  }

  /// Returns whether everything up to the watermark settled within `timeout`.
  public boolean await(Watermark watermark, Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (var pause = FIRST_PAUSE;
        ;
        pause = Collections.min(List.of(pause.plus(pause.dividedBy(2)), LONGEST_PAUSE))) {
      long mark = ledger.advanced().mark();
      if (watermark.isPassedBy(ledger.settled())) {
        return true;
      }
      if (System.nanoTime() - deadline >= 0) {
        return false;
      }
      ledger.advanced().await(mark, pause);
    }
  }

  /// All that is on the log now.
  public Watermark logged() {
    var last = new HashMap<Partition, Long>();
    log.extents(Topics.RAW)
        .forEach((partition, extent) -> {
          if (extent.end() > extent.start()) {
            last.put(partition, extent.end() - 1);
          }
        });
    return new Watermark(last);
  }

  /// How many logged messages have not settled.
  public long lag() {
    var extents = log.extents(Topics.RAW);
    var settled = ledger.settled();
    long lag = 0;
    for (var entry : extents.entrySet()) {
      var extent = entry.getValue();
      lag +=
          Math.max(
              0, extent.end() - Math.max(extent.start(), settled.getOrDefault(entry.getKey(), 0L)));
    }
    return lag;
  }
}
