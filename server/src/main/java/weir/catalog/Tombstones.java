package weir.catalog;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import weir.record.RecordIds;
import weir.record.StoredRecord;

/// Remembers which records users have deleted, for as long as a keyed retry could bring them back.
public final class Tombstones {
  private static final int FORGOTTEN_AT_ONCE = 10_000;

  private final Database database;

  Tombstones(Database database) {
    this.database = database;
  }

  /// A hash, since another producer's id may itself be what had to go. The time of a UUIDv7 leads,
  /// so that a chunk's tombstones lie together in the index.
  public static String idOf(String source, String recordId, long digest) {
    var time =
        RecordIds.hint(recordId).map(hint -> Long.toHexString(hint.ingestedAt().toEpochMilli()));
    return time.orElse("") + DeadLetter.idOfRecord(source, recordId, digest);
  }

  static void add(Handle sql, List<StoredRecord> records, Instant deletedAt) {
    try (var batch =
        sql.prepareBatch("insert into tombstones values (?, ?) on conflict do nothing")) {
      records.stream()
          .map(record -> idOf(record.source(), record.recordId(), record.digest()))
          .sorted()
          .forEach(id -> batch.add(id, deletedAt.toEpochMilli()));
      batch.execute();
    }
  }

  /// The ids among these that a tombstone has.
  public Set<String> among(Collection<String> ids) {
    return Set.copyOf(
        database.selectAmong(
            "select id from tombstones where id in (<values>)", ids, (row, _) -> row.getString(1)));
  }

  public void forgetExpired(Instant now) {
    int forgotten;
    do {
      forgotten =
          database.write(sql ->
              sql.execute(
                  "delete from tombstones where id in (select id from tombstones where deleted_at < ? limit ?)",
                  now.minus(IdempotencyKeys.KEPT_FOR).toEpochMilli(),
                  FORGOTTEN_AT_ONCE));
    } while (forgotten == FORGOTTEN_AT_ONCE);
  }
}
