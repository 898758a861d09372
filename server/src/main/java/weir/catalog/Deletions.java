package weir.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/// The deletions that users asked for. They are remembered for as long as a keyed retry could bring
/// their records back.
public final class Deletions {
  /// Removes a source's records that were ingested up to `upTo`: those of `batch`, those that meet
  /// `condition`, or with neither all of them.
  public record Deletion(
      String id,
      String source,
      @Nullable String batch,
      @Nullable String condition,
      String requestedBy,
      Instant requestedAt,
      Instant upTo) {}

  private final Database database;

  Deletions(Database database) {
    this.database = database;
  }

  public void begin(Deletion deletion) {
    database.change(sql ->
        sql.createUpdate("insert into deletions values (?, ?, ?, ?, ?, ?, ?, ?, 0, 0)")
            .bind(0, deletion.id)
            .bind(1, deletion.source)
            .bind(2, deletion.batch)
            .bind(3, deletion.condition == null ? null : deletion.condition.getBytes(UTF_8))
            .bind(4, deletion.requestedBy)
            .bind(5, deletion.requestedAt.toEpochMilli())
            .bind(6, deletion.upTo.toEpochMilli())
            .bind(7, deletion.requestedAt.toEpochMilli())
            .execute());
  }

  /// Notes that a node is still at work on it.
  public void beat(Deletion deletion, Instant now) {
    database.change(sql ->
        sql.execute(
            "update deletions set heartbeat = ? where id = ?", now.toEpochMilli(), deletion.id));
  }

  static void count(Handle sql, Deletion deletion, int records) {
    sql.execute("update deletions set deleted = deleted + ? where id = ?", records, deletion.id);
  }

  /// Returns how many stored records it deleted, on whichever nodes.
  public long finish(Deletion deletion) {
    return database.write(sql ->
        sql.select("update deletions set finished = 1 where id = ? returning deleted", deletion.id)
            .mapTo(long.class)
            .one());
  }

  /// When each of these sources last had a deletion, if one is remembered.
  public Map<String, Instant> lastOf(Collection<String> sources) {
    return database
        .selectAmong(
            "select source, max(requested_at) from deletions where source in (<values>) group by source",
            sources,
            (row, _) -> Map.entry(row.getString(1), Instant.ofEpochMilli(row.getLong(2))))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public void forgetExpired(Instant now) {
    database.change(sql ->
        sql.execute(
            "delete from deletions where finished = 1 and requested_at < ?",
            now.minus(IdempotencyKeys.KEPT_FOR).toEpochMilli()));
  }

  /// Those unfinished that no node has been at work on since `time`.
  public List<Deletion> abandoned(Instant time) {
    return database.read(sql ->
        sql.select(
                "select * from deletions where finished = 0 and heartbeat < ?", time.toEpochMilli())
            .map((row, _) -> {
              var where = row.getBytes("condition");
              return new Deletion(
                  row.getString("id"),
                  row.getString("source"),
                  row.getString("batch"),
                  where == null ? null : new String(where, UTF_8),
                  row.getString("requested_by"),
                  Instant.ofEpochMilli(row.getLong("requested_at")),
                  Instant.ofEpochMilli(row.getLong("up_to")));
            })
            .list());
  }
}
