package weir.store;

import com.google.common.collect.AbstractIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;
import weir.store.Range.Edge;

/// Walks a range, oldest first, in reads that are each short and small.
final class Chunks extends AbstractIterator<List<StoredRecord>> {
  private static final int MOST_RECORDS = 2_000;

  /// How many records one read may test. Without it, a rare match would make a long read.
  private static final int WINDOW = 10_000;

  private final Table table;
  private final BooleanSupplier termHolds;
  private Range rest;
  private Edge windowEnd;
  private int limit = MOST_RECORDS;
  private long bytes;

  Chunks(Table table, Range range, BooleanSupplier termHolds) {
    this.termHolds = termHolds;
    this.table = table;
    this.rest = range;
    this.windowEnd = range.filter().passesAll() ? range.end() : range.start();
  }

  @Override
  protected @Nullable List<StoredRecord> computeNext() {
    while (!rest.isEmpty()) {
      if (rest.until(windowEnd).isEmpty()) {
        windowEnd = table.edgeAfter(rest, WINDOW);
      }
      var chunk = new ArrayList<StoredRecord>();
      bytes = 0;
      table.read(
          List.of(rest.until(windowEnd)),
          Order.OLDEST_FIRST,
          limit,
          TableStore.QUERY_TIMEOUT,
          record -> {
            chunk.add(record);
            bytes += record.payload().length();
            return bytes < Page.MAX_BYTES;
          });
      if (rest.term() != null && !termHolds.getAsBoolean()) {
        rest = rest.withoutTerm();
        windowEnd = rest.start();
        continue;
      }
      boolean full = chunk.size() == limit || bytes >= Page.MAX_BYTES;
      rest = rest.from(full ? Edge.past(RecordKey.of(chunk.getLast())) : windowEnd);
      if (!chunk.isEmpty()) {
        // Ask next for what will fit, so that a server does not send records to be thrown away.
        limit = Math.clamp(Page.MAX_BYTES * (long) chunk.size() / bytes, 1, MOST_RECORDS);
        return chunk;
      }
    }
    return endOfData();
  }
}
