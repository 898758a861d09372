package weir.store;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.StoredRecord;

/// All of a record store that does not depend on its database.
public abstract class TableStore implements RecordStore {
  /// How long a page, count or aggregate may take, unless the store is opened with another limit.
  public static final Duration QUERY_TIMEOUT = Duration.ofSeconds(30);

  private final Table table;
  private final Duration queryTimeout;
  private final BatchWriter writer;

  protected TableStore(Table table, Duration queryTimeout) {
    this.table = table;
    this.queryTimeout = queryTimeout;
    this.writer = new BatchWriter(table);
  }

  @Override
  public final List<Fate> write(List<StoredRecord> batch) {
    return batch.isEmpty() ? List.of() : writer.write(batch);
  }

  @Override
  public final Map<RecordRef, StoredRecord> find(Collection<RecordRef> refs) {
    return writer.find(refs);
  }

  @Override
  public final Page page(Selection selection, Order order, @Nullable RecordKey after, int limit) {
    var ranges =
        selection.sources().stream()
            .map(source -> Range.of(selection, source))
            .map(range -> after == null ? range : range.after(after, order))
            .toList();
    return new PageMerge(table, order, limit, Deadline.after(queryTimeout)).merge(ranges);
  }
}
