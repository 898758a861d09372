package weir.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.concurrent.ReadAhead;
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
    var deadline = Deadline.after(queryTimeout);
    return query(
        selection,
        ranges ->
            new PageMerge(table, order, limit, deadline)
                .merge(
                    after == null
                        ? ranges
                        : ranges.stream().map(range -> range.after(after, order)).toList()));
  }

  @Override
  public final Iterable<StoredRecord> scan(Selection selection) {
    return Iterables.concat(ReadAhead.of(chunks(selection)));
  }

  @Override
  public final long count(Selection selection) {
    var deadline = Deadline.after(queryTimeout);
    return query(selection, ranges -> table.count(ranges, deadline.remaining()));
  }

  @Override
  public final Aggregation.Result aggregate(Selection selection, Aggregation aggregation) {
    var deadline = Deadline.after(queryTimeout);
    var clocks =
        selection.sources().stream()
            .collect(toMap(Selection.Source::name, source -> Optional.ofNullable(source.time())));
    return query(
            selection,
            ranges -> {
              var totals = new Totals(aggregation);
              ranges.stream()
                  .collect(
                      groupingBy(range -> clocks.getOrDefault(range.source(), Optional.empty())))
                  .forEach((clock, some) ->
                      table.total(
                          some,
                          aggregation.needsTime() ? clock.orElse(null) : null,
                          totals,
                          deadline.remaining()));
              return totals;
            })
        .result();
  }

  @Override
  public final void delete(List<StoredRecord> records) {
    if (!records.isEmpty()) {
      table.delete(Row.all(records, indexer.current()));
    }
  }

  @Override
  public final void scrub() {
    table.scrub();
  }

  @Override
  public final void declareIndexes(long pipelineVersion, Set<FieldIndex> indexes) {
    indexer.declare(pipelineVersion, indexes);
  }

  /// Runs `reading` again if the indexes changed under it.
  private <T> T query(Selection selection, Function<List<Range>, T> reading) {
    int each = Math.max(1, Planner.MOST_SEEKS / Math.max(1, selection.sources().size()));
    while (true) {
      var plan = Planner.plan(selection, indexer, each);
      var result = reading.apply(plan.ranges());
      if (plan.holds().getAsBoolean()) {
        return result;
      }
    }
  }

  @Override
  public final Iterable<List<StoredRecord>> chunks(Selection selection) {
    var plan = Planner.plan(selection, indexer, 1);
    return Iterables.concat(
        Iterables.<Range, Iterable<List<StoredRecord>>>transform(
            plan.ranges(), range -> () -> new Chunks(table, range, plan.holds())));
  }
}
