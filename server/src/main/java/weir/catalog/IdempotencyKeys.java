package weir.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import weir.record.RecordIds;

/// Remembers which ids a keyed request was given, so that every attempt sends its records under
/// them.
public final class IdempotencyKeys {
  public static final Duration KEPT_FOR = Duration.ofDays(7);

  /// One use of a key.
  ///
  /// @param logged whether some attempt is known to have logged all its records
  public record Use(String keyHash, String requestHash, RecordIds.Block ids, boolean logged) {}

  private final Database database;

  IdempotencyKeys(Database database) {
    this.database = database;
  }

  /// Saves each use whose key is new, and marks as logged those that say so, in one commit.
  ///
  /// @return for each, the first use of its key
  public List<Use> save(List<Use> uses) {
    return database.write(sql -> {
      var first = new Use[uses.size()];
      // One order of locks for all nodes.
      IntStream.range(0, uses.size())
          .boxed()
          .sorted(Comparator.comparing(i -> uses.get(i).keyHash))
          .forEach(i -> first[i] = save(sql, uses.get(i)));
      return List.of(first);
    });
  }

  private static Use save(Handle sql, Use use) {
    return sql.select(
            """
            insert into idempotency_keys as k values (?, ?, ?, ?, ?, 0)
            on conflict (key_hash) do update
            set logged = k.logged | excluded.logged, retried = k.retried | (1 - excluded.logged)
            returning request_hash, ingested_at, first_counter, logged
            """,
            use.keyHash,
            use.requestHash,
            use.ids.ingestedAt().toEpochMilli(),
            use.ids.firstCounter(),
            use.logged ? 1 : 0)
        .map((row, _) ->
            new Use(
                use.keyHash,
                row.getString(1),
                new RecordIds.Block(Instant.ofEpochMilli(row.getLong(2)), row.getLong(3)),
                row.getInt(4) == 1))
        .one();
  }

  /// The `ingestedAt` of each request in this range, ends included, that has had a second attempt.
  /// That is saved before the attempt logs anything.
  public Set<Instant> retriedBetween(Instant from, Instant to) {
    return database.read(sql ->
        sql.select(
                "select ingested_at from idempotency_keys where retried = 1 and ingested_at between ? and ?",
                from.toEpochMilli(),
                to.toEpochMilli())
            .map((row, _) -> Instant.ofEpochMilli(row.getLong(1)))
            .set());
  }

  public void forgetExpired(Instant now) {
    database.change(sql ->
        sql.execute(
            "delete from idempotency_keys where ingested_at < ?",
            now.minus(KEPT_FOR).toEpochMilli()));
  }
}
