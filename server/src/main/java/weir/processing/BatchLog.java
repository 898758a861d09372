package weir.processing;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.Ledger;
import weir.log.Topics;
import weir.record.Fate;
import weir.record.Printable;

/// Says in the log what became of a batch. It names ids, codes, steps and fields, and never a
/// value.
final class BatchLog {
  private static final Logger LOG = LoggerFactory.getLogger(Processing.class);
  private static final int MAX_TEXT = 200;

  private BatchLog() {}

  static void settled(Ledger.Entry entry, List<Item> items) {
    for (var range : entry.ranges()) {
      if (range.lost() > 0) {
        LOG.error(
            "{} messages of {} partition {} were deleted before Weir could read them, and are lost",
            range.lost(),
            Topics.RAW,
            range.lease().partition().number());
      }
    }
    int stored = 0;
    int duplicate = 0;
    int filtered = 0;
    int failed = 0;
    for (var item : items) {
      switch (item.fate) {
        case Fate.Stored _ -> stored++;
        case Fate.Duplicate _ -> duplicate++;
        case Fate.Filtered _ -> filtered++;
        case Fate.DeadLetter(var code, var step, var field, _) -> {
          failed++;
          LOG.warn(
              "Dead letter: recordId={} source={} code={} step={} field={}",
              id(item),
              item.envelope.source(),
              code,
              shown(step),
              shown(field));
          continue;
        }
      }
      if (LOG.isDebugEnabled()) {
        LOG.debug(
            "Processed: recordId={} source={} fate={}",
            id(item),
            item.envelope.source(),
            item.fate.getClass().getSimpleName().toLowerCase(Locale.ROOT));
      }
    }
    if (!items.isEmpty()) {
      LOG.info(
          "Settled {}: stored={} duplicate={} filtered={} deadLettered={} first={} last={}",
          items.size(),
          stored,
          duplicate,
          filtered,
          failed,
          id(items.getFirst()),
          id(items.getLast()));
    }
  }

  private static String id(Item item) {
    return shown(item.envelope.recordId());
  }

  private static String shown(@Nullable String text) {
    return text == null ? "-" : Printable.of(text, MAX_TEXT);
  }
}
