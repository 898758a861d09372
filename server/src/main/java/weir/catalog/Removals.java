package weir.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import weir.record.Counts;
import weir.record.StoredRecord;
import weir.value.Bytes;
import weir.value.Json;

/// A journal of the records that are leaving the store, which shares no transaction with the
/// catalog. A chunk is noted here before it is deleted, and counted afterwards. Each source has one
/// chunk at a time, in numbered turns.
public final class Removals {
  /// A stored record. The position tells it from a later one with the same id.
  public record Entry(String recordId, @Nullable String batch, String position) {
    public static Entry of(StoredRecord record) {
      return new Entry(record.recordId(), record.batch(), record.position().toString());
    }
  }

  /// One chunk of one source.
  ///
  /// @param pending empty once it has been counted
  public record Turn(String source, long number, List<Entry> pending) {}

  private final Database database;

  Removals(Database database) {
    this.database = database;
  }

  /// The source's newest turn.
  public Turn last(String source) {
    return database
        .read(sql ->
            sql.select("select * from removals where source = ?", source)
                .map(Removals::read)
                .findOne())
        .orElse(new Turn(source, 0, List.of()));
  }

  /// The sources whose newest turn has not ended.
  public List<String> sourcesPending() {
    return database.read(sql ->
        sql.select("select source from removals where pending is not null")
            .mapTo(String.class)
            .list());
  }

  /// Begins the turn after `ended`, unless somebody else has. If the records go by a user's
  /// deletion, they are added to its total and get tombstones.
  public Optional<Turn> begin(
      Turn ended, List<StoredRecord> records, Deletions.@Nullable Deletion deletion) {
    var turn = new Turn(ended.source, ended.number + 1, records.stream().map(Entry::of).toList());
    var pending =
        Json.write(
            turn.pending.stream()
                .map(entry -> Arrays.asList(entry.recordId, entry.batch, entry.position))
                .toList());
    return database.write(sql -> {
      int taken =
          sql.execute(
              """
              insert into removals as r values (?, ?, ?) on conflict (source)
              do update set turn = excluded.turn, pending = excluded.pending where r.turn = ?
              """,
              turn.source,
              turn.number,
              pending.toArray(),
              ended.number);
      if (taken == 0) {
        return Optional.empty();
      }
      if (deletion != null) {
        Deletions.count(sql, deletion, records.size());
        Tombstones.add(sql, records, deletion.requestedAt());
      }
      return Optional.of(turn);
    });
  }

  /// Adds a turn's records to the `deleted` counts, which also retires cached pages. Of all the
  /// calls for one turn, only the first does.
  public void end(Turn turn) {
    var deleted = new Tallies();
    var one = new Tally(new Counts(0, 0, 0, 0, 1));
    turn.pending.forEach(entry -> deleted.add(Tallies.DELETIONS, turn.source, entry.batch, one));
    database.change(sql -> {
      var ending =
          "update removals set pending = null where source = ? and turn = ? and pending is not null";
      if (sql.execute(ending, turn.source, turn.number) == 1) {
        deleted.save(sql);
      }
    });
  }

  private static Turn read(ResultSet row, StatementContext context) throws SQLException {
    var json = row.getBytes("pending");
    List<?> entries =
        json != null && Json.read(Bytes.of(json)) instanceof List<?> list ? list : List.of();
    return new Turn(
        row.getString("source"),
        row.getLong("turn"),
        entries.stream()
            .map(entry -> (List<?>) entry)
            .map(entry ->
                new Entry((String) entry.get(0), (String) entry.get(1), (String) entry.get(2)))
            .toList());
  }
}
