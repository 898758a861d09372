package weir.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import weir.record.Partition;
import weir.record.Printable;
import weir.value.Bytes;

/// Turns dead letters into rows and back.
final class DeadLetterRows {
  /// Short enough, however it is escaped, for an entry of a Postgres index.
  private static final int MAX_RECORD_ID = 256;

  static final String INSERT =
      """
      insert into dead_letters (id, stage, delivery, source, record_id, batch, ingested_at,
        origin_topic, origin_topic_id, origin_partition, origin_offset,
        code, step, field, error, failed_at, truncated, message_key, original, attempt, state)
      values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 'open')
      """;

  private DeadLetterRows() {}

  static String recordId(String id) {
    return Printable.of(id, MAX_RECORD_ID);
  }

  static void add(PreparedBatch batch, DeadLetter letter) {
    var original = letter.original();
    var failure = letter.failure();
    var position = original.position();
    batch
        .bind(0, letter.id())
        .bind(1, letter.stage())
        .bind(2, letter.delivery())
        .bind(3, original.source())
        .bind(4, Printable.orNull(original.recordId(), MAX_RECORD_ID))
        .bind(5, original.batch())
        .bind(6, original.ingestedAt().toEpochMilli())
        .bind(7, original.topic())
        .bind(8, position.partition().topicId())
        .bind(9, position.partition().number())
        .bind(10, position.offset())
        .bind(11, failure.code())
        .bind(12, failure.step())
        .bind(13, failure.field())
        .bind(14, failure.error())
        .bind(15, failure.at().toEpochMilli())
        .bind(16, original.truncated() ? 1 : 0)
        .bind(17, array(original.key()))
        .bind(18, array(original.value()))
        .add();
  }

  static DeadLetter read(ResultSet row, StatementContext context) throws SQLException {
    var original =
        new DeadLetter.Original(
            row.getString("source"),
            row.getString("record_id"),
            row.getString("batch"),
            Instant.ofEpochMilli(row.getLong("ingested_at")),
            row.getString("origin_topic"),
            new Partition(row.getString("origin_topic_id"), row.getInt("origin_partition"))
                .at(row.getLong("origin_offset")),
            bytes(row.getBytes("message_key")),
            bytes(row.getBytes("original")),
            row.getInt("truncated") == 1);
    var failure =
        new DeadLetter.Failure(
            row.getString("code"),
            row.getString("step"),
            row.getString("field"),
            row.getString("error"),
            Instant.ofEpochMilli(row.getLong("failed_at")));
    var changedBy = row.getString("changed_by");
    var status =
        new DeadLetter.Status(
            DeadLetter.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
            changedBy,
            changedBy == null ? null : Instant.ofEpochMilli(row.getLong("changed_at")));
    return new DeadLetter(
        row.getString("id"),
        row.getString("delivery"),
        original,
        failure,
        row.getInt("attempt"),
        status);
  }

  private static byte @Nullable [] array(@Nullable Bytes bytes) {
    return bytes == null ? null : bytes.toArray();
  }

  private static @Nullable Bytes bytes(byte @Nullable [] array) {
    return array == null ? null : Bytes.of(array);
  }
}
