package weir.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.record.Counts;

/// The deletions that users asked for. They are remembered for as long as a keyed retry could bring
/// their records back.
public final class Deletions {
  /// Removes a source's records that were ingested up to `requestedAt`: those of `batch`, those
  /// that meet `condition`, or with neither all of them.
  public record Deletion(
      String id,
      String source,
      @Nullable String batch,
      @Nullable String condition,
      String requestedBy,
      Instant requestedAt) {}

  private final Database database;

  Deletions(Database database) {
    this.database = database;
  }

  public void begin(Deletion deletion) {
    database.change(sql ->
        sql.createUpdate("insert into deletions values (?, ?, ?, ?, ?, ?, 0)")
            .bind(0, deletion.id)
            .bind(1, deletion.source)
            .bind(2, deletion.batch)
            .bind(3, deletion.condition == null ? null : deletion.condition.getBytes(UTF_8))
            .bind(4, deletion.requestedBy)
            .bind(5, deletion.requestedAt.toEpochMilli())
            .execute());
  }

  /// Adds records that have left the store to the `deleted` counts, which also retires cached
  /// pages.
  public void count(String source, @Nullable String batch, long records) {
    var deleted = new Tallies();
    deleted.add(Tallies.DELETIONS, source, batch, new Tally(new Counts(0, 0, 0, 0, records)));
    database.change(deleted::save);
  }

  public void finish(Deletion deletion) {
    database.change(
        sql -> sql.execute("update deletions set finished = 1 where id = ?", deletion.id));
  }

  /// Those that could cover a record ingested at `time`.
  public List<Deletion> since(Instant time) {
    return select("requested_at >= ?", time);
  }

  /// Those begun before `time` that a crash or an outage cut short.
  public List<Deletion> unfinished(Instant time) {
    return select("finished = 0 and requested_at < ?", time);
  }

  public void forgetExpired(Instant now) {
    database.change(sql ->
        sql.execute(
            "delete from deletions where finished = 1 and requested_at < ?",
            now.minus(IdempotencyKeys.KEPT_FOR).toEpochMilli()));
  }

  private List<Deletion> select(String condition, Instant time) {
    return database.read(sql ->
        sql.select("select * from deletions where " + condition, time.toEpochMilli())
            .map((row, _) -> {
              var where = row.getBytes("condition");
              return new Deletion(
                  row.getString("id"),
                  row.getString("source"),
                  row.getString("batch"),
                  where == null ? null : new String(where, UTF_8),
                  row.getString("requested_by"),
                  Instant.ofEpochMilli(row.getLong("requested_at")));
            })
            .list());
  }
}
