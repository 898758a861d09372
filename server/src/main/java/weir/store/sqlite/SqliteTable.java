package weir.store.sqlite;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;
import weir.store.Deadline;
import weir.store.IdKind;
import weir.store.Order;
import weir.store.Range;
import weir.store.RecordKey;
import weir.store.RecordRef;
import weir.store.Table;
import weir.store.Table.Row;
import weir.store.TableStore;
import weir.store.Totals;
import weir.where.FieldPath;

/// Records in a table that is ordered by its key, with no row ids.
final class SqliteTable implements Table {
  private static final String INSERT_TERM = "insert or ignore into terms values (?, ?, ?, ?)";

  private final Database database;

  SqliteTable(Database database) {
    this.database = database;
  }

  @Override
  public BitSet insert(List<Row> rows) {
    return database.write(session -> {
      var doubtful = new BitSet();
      for (int start = 0; start < rows.size(); ) {
        int count = rows.size() - start >= Rows.AT_ONCE ? Rows.AT_ONCE : 1;
        var some = rows.subList(start, start + count);
        if (Rows.insert(session, some) < count) {
          doubtful.set(start, start + count);
        } else {
          eachTerm(session, INSERT_TERM, some);
        }
        start += count;
      }
      return doubtful;
    });
  }

  @Override
  public List<StoredRecord> get(Collection<RecordKey> keys) {
    return lookUp(
        "source = ? and at = ? and id = ?",
        keys,
        key -> List.of(key.source(), key.ingestedAt().toEpochMilli(), key.recordId()));
  }

  @Override
  public List<StoredRecord> getForeign(IdKind kind, Collection<RecordRef> refs) {
    return lookUp(
        "kind > 0 and kind = ? and id = ? and source = ?",
        refs,
        ref -> List.of(kind.code(), ref.recordId(), ref.source()));
  }

  @Override
  public List<RecordRef> lookalikes(String firstId, String lastId) {
    return database.read(session ->
        session.list(
            "select source, id from records where kind > 0 and kind = ? and id between ? and ?",
            List.of(IdKind.LOOKALIKE.code(), firstId, lastId),
            row -> new RecordRef(row.getString(1), row.getString(2))));
  }

  @Override
  public void read(
      List<Range> ranges, Order order, int limit, Duration timeout, Predicate<StoredRecord> taker) {
    Database.Work<Boolean> work =
        session -> {
          for (var range : ranges) {
            var sql = new Sql(range);
            try (var rows = sql.select(session, Rows.COLUMNS, sql.orderBy(order))) {
              int left = limit;
              while (left > 0 && rows.next() && taker.test(Rows.read(range.source(), rows))) {
                left--;
              }
            }
          }
          return true;
        };
    if (ranges.stream().allMatch(range -> range.filter().passesAll())) {
      database.read(Deadline.after(timeout), work);
    } else {
      database.readAtLength(Deadline.after(timeout), work);
    }
  }

  @Override
  public Range.Edge edgeAfter(Range range, int count) {
    return database.read(session -> {
      var sql = new Sql(range.unfiltered());
      var ending = sql.orderBy(Order.OLDEST_FIRST) + " limit 1 offset " + count;
      try (var rows = sql.select(session, "r.at, r.id", ending)) {
        return rows.next() ? new Range.Edge(rows.getLong(1), rows.getString(2)) : range.end();
      }
    });
  }

  @Override
  public long count(List<Range> ranges, Duration timeout) {
    return database.readAtLength(
        Deadline.after(timeout),
        session -> {
          long count = 0;
          for (var range : ranges) {
            try (var rows = new Sql(range).select(session, "count(*)", "")) {
              count += rows.next() ? rows.getLong(1) : 0;
            }
          }
          return count;
        });
  }

  @Override
  public void total(
      List<Range> ranges, @Nullable FieldPath clock, Totals totals, Duration timeout) {
    var totaller = new Totaller(totals, clock);
    database.readAtLength(
        Deadline.after(timeout),
        session -> {
          for (var range : ranges) {
            totaller.add(session, range);
          }
          return true;
        });
  }

  @Override
  public void delete(List<Row> rows) {
    database.write(session -> {
      eachTerm(session, "delete from terms where (field, term, at, id) = (?, ?, ?, ?)", rows);
      for (var row : rows) {
        var record = row.record();
        session.update(
            "delete from records where source = ? and at = ? and id = ?",
            record.source(),
            record.ingestedAt().toEpochMilli(),
            record.recordId());
      }
      return true;
    });
  }

  /// Deleting has zeroed the pages, but their older versions are still in the write-ahead log.
  @Override
  public void scrub() {
    database.betweenCopies(this::emptyLogPatiently);
  }

  private void emptyLogPatiently() {
    var deadline = Deadline.after(TableStore.QUERY_TIMEOUT);
    while (!database.exclusively(Database::emptyLog) && !deadline.hasPassed()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
    }
  }

  @Override
  public @Nullable String sourceAfter(@Nullable String source) {
    var next =
        database.read(session ->
            session.list(
                "select source from records where source > ? order by source limit 1",
                List.of(source == null ? "" : source),
                row -> row.getString(1)));
    return next.isEmpty() ? null : next.getFirst();
  }

  @Override
  public void addTerms(List<Row> rows) {
    database.write(session -> eachTerm(session, INSERT_TERM, rows));
  }

  @Override
  public String indexState() {
    var sql = "select value from about where name = 'indexes'";
    return database
        .read(session -> session.list(sql, List.of(), row -> row.getString(1)))
        .getFirst();
  }

  @Override
  public void replaceIndexState(String expected, String state, Set<Long> fields) {
    database.write(session -> {
      var replace = "update about set value = ? where name = 'indexes' and value = ?";
      if (session.update(replace, state, expected) == 0) {
        return false;
      }
      var drop = "delete from terms where field between ? and ?";
      long gapStart = Long.MIN_VALUE;
      for (long kept : new TreeSet<>(fields)) {
        session.update(drop, gapStart, kept - 1);
        gapStart = kept + 1;
      }
      session.update(drop, gapStart, Long.MAX_VALUE);
      return true;
    });
  }

  private static int eachTerm(Session session, String sql, List<Row> rows) throws SQLException {
    int changed = 0;
    for (var row : rows) {
      var record = row.record();
      for (var term : row.terms()) {
        changed +=
            session.update(
                sql,
                term.field(),
                term.value(),
                record.ingestedAt().toEpochMilli(),
                record.recordId());
      }
    }
    return changed;
  }

  private <T> List<StoredRecord> lookUp(
      String condition, Collection<T> wanted, Function<T, List<?>> parameters) {
    var sql = "select " + Rows.COLUMNS + ", source from records r where " + condition;
    return database.read(session -> {
      var found = new ArrayList<StoredRecord>();
      for (var one : wanted) {
        found.addAll(
            session.list(
                sql, parameters.apply(one), row -> Rows.read(row.getString("source"), row)));
      }
      return found;
    });
  }
}
