package weir.store;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.StoredRecord;
import weir.store.Table.Row;

/// All of a record store that does not depend on its database.
public abstract class TableStore implements RecordStore {
  /// How long a page, count or aggregate may take, unless the store is opened with another limit.
  public static final Duration QUERY_TIMEOUT = Duration.ofSeconds(30);

  private final Table table;
  private final Duration queryTimeout;
  private final Indexer indexer;
  private final BatchWriter writer;

  protected TableStore(Table table, Duration queryTimeout) {
    this.table = table;
    this.queryTimeout = queryTimeout;
    this.indexer = new Indexer(table);
    this.writer = new BatchWriter(table, indexer);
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
    var merge = new PageMerge(table, order, limit, Deadline.after(queryTimeout));
    var ranges = ranges(selection);
    return merge.merge(
        after == null ? ranges : ranges.stream().map(range -> range.after(after, order)).toList());
  }

  @Override
  public final Iterable<StoredRecord> scan(Selection selection) {
    return Iterables.concat(chunks(selection));
  }

  @Override
  public final long count(Selection selection) {
    return table.count(ranges(selection), Deadline.after(queryTimeout).remaining());
  }

  @Override
  public final Aggregation.Result aggregate(Selection selection, Aggregation aggregation) {
    var deadline = Deadline.after(queryTimeout);
    var totals = new Totals(aggregation);
    selection.sources().stream()
        .collect(groupingBy(source -> Optional.ofNullable(source.time())))
        .forEach((clock, sources) ->
            table.total(
                ranges(selection.within(sources)),
                aggregation.needsTime() ? clock.orElse(null) : null,
                totals,
                deadline.remaining()));
    return totals.result();
  }

  @Override
  public final long delete(Selection selection, Consumer<Deleted> listener) {
    long total = 0;
    for (var chunk : chunks(selection)) {
      var batches =
          Row.all(chunk, indexer.current()).stream()
              .collect(groupingBy(row -> Optional.ofNullable(row.record().batch())));
      for (var rows : batches.values()) {
        long count = table.delete(rows);
        if (count > 0) {
          var sample = rows.getFirst().record();
          listener.accept(new Deleted(sample.source(), sample.batch(), count));
          total += count;
        }
      }
    }
    if (total > 0) {
      table.scrub();
    }
    return total;
  }

  @Override
  public final void declareIndexes(long pipelineVersion, Set<FieldIndex> indexes) {
    indexer.declare(pipelineVersion, indexes);
  }

  private List<Range> ranges(Selection selection) {
    int each = Math.max(1, Planner.MOST_SEEKS / Math.max(1, selection.sources().size()));
    return Planner.ranges(selection, indexer, each);
  }

  private Iterable<List<StoredRecord>> chunks(Selection selection) {
    return Iterables.concat(
        Iterables.<Range, Iterable<List<StoredRecord>>>transform(
            Planner.ranges(selection, indexer, 1), range -> () -> new Chunks(table, range)));
  }
}
