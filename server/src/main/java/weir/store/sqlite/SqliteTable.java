package weir.store.sqlite;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import weir.record.StoredRecord;
import weir.store.IdKind;
import weir.store.Order;
import weir.store.Range;
import weir.store.RecordKey;
import weir.store.RecordRef;
import weir.store.Table;

/// Records in a table that is ordered by its key, with no row ids.
final class SqliteTable implements Table {
  private static final int ROWS_AT_ONCE = 64;
  private static final String INSERT_MANY = Rows.insert(ROWS_AT_ONCE);
  private static final String INSERT_ONE = Rows.insert(1);

  private final Database database;

  SqliteTable(Database database) {
    this.database = database;
  }

  @Override
  public BitSet insert(List<Row> rows) {
    return database.write(session -> {
      var doubtful = new BitSet();
      for (int start = 0; start < rows.size(); ) {
        int count = rows.size() - start >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
        var insert = session.prepare(count == 1 ? INSERT_ONE : INSERT_MANY, List.of());
        for (int i = 0; i < count; i++) {
          Rows.bind(insert, i, rows.get(start + i));
        }
        if (insert.executeUpdate() < count) {
          doubtful.set(start, start + count);
        }
        insert.clearParameters();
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
    var sql =
        "select "
            + Rows.COLUMNS
            + " from records r where source = ? and (at, id) >= (?, ?) and (at, id) < (?, ?)"
            + (order == Order.OLDEST_FIRST ? " order by at, id" : " order by at desc, id desc");
    database.read(
        timeout,
        session -> {
          for (var range : ranges) {
            var parameters =
                List.of(
                    range.source(),
                    range.start().millis(),
                    range.start().recordId(),
                    range.end().millis(),
                    range.end().recordId());
            try (var rows = session.prepare(sql, parameters).executeQuery()) {
              int left = limit;
              while (left > 0 && rows.next() && taker.test(Rows.read(range.source(), rows))) {
                left--;
              }
            }
          }
          return true;
        });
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
