package weir.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import weir.record.Partition;
import weir.record.StoredRecord;
import weir.store.Table.Row;
import weir.value.Bytes;

/// Turns records into rows and back. What no query tests is packed into the column `details`,
/// because each column costs a call into native code.
final class Rows {
  static final String COLUMNS = "r.at, r.id, r.batch, r.details, r.payload";

  private static final int PARAMETERS = 7;
  private static final int FIXED_DETAILS = 4 * Long.BYTES + Integer.BYTES;

  private Rows() {}

  static String insert(int rows) {
    // The cast keeps SQLite's JSON functions from taking a payload for their binary format.
    return "insert or ignore into records (source, at, id, kind, batch, details, payload) values "
        + String.join(",", Collections.nCopies(rows, "(?,?,?,?,?,?,cast(? as text))"));
  }

  static void bind(PreparedStatement insert, int place, Row row) throws SQLException {
    var record = row.record();
    int column = place * PARAMETERS;
    insert.setString(++column, record.source());
    insert.setLong(++column, record.ingestedAt().toEpochMilli());
    insert.setString(++column, record.recordId());
    insert.setInt(++column, row.kind().code());
    insert.setString(++column, record.batch());
    insert.setBytes(++column, details(record));
    insert.setBytes(++column, record.payload().toArray());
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
