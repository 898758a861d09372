package weir.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import weir.record.Partition;
import weir.record.StoredRecord;
import weir.store.Table.Row;
import weir.value.Bytes;

/// Turns records into rows and back. What no query tests is packed into the column `details`,
/// because each column costs a call into native code.
final class Rows {
  static final String COLUMNS = "r.at, r.id, r.batch, r.details, r.payload";

  /// How many rows one statement takes, when there are that many.
  static final int AT_ONCE = 64;

  private static final int FIXED_DETAILS = 4 * Long.BYTES + Integer.BYTES;
  private static final String INSERT_ONE = insertOf(1, "?,?,?,?");
  private static final String INSERT_MANY = insertOf(AT_ONCE, "?,?,?,?");
  private static final String INSERT_ALIKE = insertOf(AT_ONCE, "?1,?2,?3,?4");

  private Rows() {}

  private static String insertOf(int rows, String firstColumns) {
    // The cast keeps SQLite's JSON functions from taking a payload for their binary format.
    return "insert or ignore into records (source, at, kind, batch, id, details, payload) values "
        + String.join(",", Collections.nCopies(rows, "(" + firstColumns + ",?,?,cast(? as text))"));
  }

  /// Takes one row or [#AT_ONCE], and returns how many of them were new.
  static int insert(Session session, List<Row> rows) throws SQLException {
    var first = rows.getFirst();
    boolean alike = rows.stream().allMatch(row -> areAlike(first, row));
    var insert =
        session.prepare(
            rows.size() == 1 ? INSERT_ONE : alike ? INSERT_ALIKE : INSERT_MANY, List.of());
    int column = 0;
    for (var row : rows) {
      var record = row.record();
      if (column == 0 || !alike) {
        insert.setString(++column, record.source());
        insert.setLong(++column, record.ingestedAt().toEpochMilli());
        insert.setInt(++column, row.kind().code());
        insert.setString(++column, record.batch());
      }
      insert.setString(++column, record.recordId());
      insert.setBytes(++column, details(record));
      insert.setBytes(++column, record.payload().toArray());
    }
    int inserted = insert.executeUpdate();
    insert.clearParameters();
    return inserted;
  }

  /// The records of one request usually are, and then share their first columns.
  private static boolean areAlike(Row one, Row other) {
    return one.kind() == other.kind()
        && one.record().ingestedAt().equals(other.record().ingestedAt())
        && one.record().source().equals(other.record().source())
        && Objects.equals(one.record().batch(), other.record().batch());
  }

  /// Reads [#COLUMNS].
  static StoredRecord read(String source, ResultSet row) throws SQLException {
    var packed = row.getBytes(4);
    var details = ByteBuffer.wrap(packed);
    var processedAt = Instant.ofEpochMilli(details.getLong());
    long pipelineVersion = details.getLong();
    long digest = details.getLong();
    long offset = details.getLong();
    var topicId = new String(packed, FIXED_DETAILS, packed.length - FIXED_DETAILS, UTF_8);
    var batch = row.getBytes(3);
    return new StoredRecord(
        new String(row.getBytes(2), UTF_8),
        source,
        batch == null ? null : new String(batch, UTF_8),
        Bytes.of(row.getBytes(5)),
        Instant.ofEpochMilli(row.getLong(1)),
        processedAt,
        pipelineVersion,
        new Partition(topicId, details.getInt()).at(offset),
        digest);
  }

  private static byte[] details(StoredRecord record) {
    var partition = record.position().partition();
    var topicId = partition.topicId().getBytes(UTF_8);
    return ByteBuffer.allocate(FIXED_DETAILS + topicId.length)
        .putLong(record.processedAt().toEpochMilli())
        .putLong(record.pipelineVersion())
        .putLong(record.digest())
        .putLong(record.position().offset())
        .putInt(partition.number())
        .put(topicId)
        .array();
  }
}
