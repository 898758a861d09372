package weir.store.sqlite;

import java.io.Closeable;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.sqlite.SQLiteErrorCode;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.store.TableStore;

/// The embedded record store. One process uses a file at a time.
public final class SqliteRecordStore extends TableStore {
  private final Database database;
  private final String identity;

  private SqliteRecordStore(Database database, String identity, Duration queryTimeout) {
    super(new SqliteTable(database), queryTimeout);
    this.database = database;
    this.identity = identity;
  }

  /// Opens `file`, and creates it if it is missing.
  ///
  /// @throws BadSetup if it is something else, or from a newer Weir
  public static SqliteRecordStore open(Path file) {
    return open(file, QUERY_TIMEOUT);
  }

  public static SqliteRecordStore open(Path file, Duration queryTimeout) {
    var database = new Database(file);
    try {
      var identity = database.exclusively(session -> Schema.prepare(session, file));
      return new SqliteRecordStore(database, identity, queryTimeout);
    } catch (Outage outage) {
      if (outage.getCause() instanceof SQLException cause
          && cause.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code) {
        throw Schema.notAStore(file);
      }
      throw outage;
    }
  }

  /// Says that a reader will hold one snapshot of the file until the result is closed, by the same
  /// thread. Writes go on, and wait only if the write-ahead log reaches its limit. [#scrub] waits,
  /// since the snapshot keeps deleted records in the files.
  public Closeable beingCopied() {
    return database.beingCopied();
  }

  @Override
  public String identity() {
    return identity;
  }

  @Override
  public void check() {
    database.read(session -> session.list("select 1 from about", List.of(), row -> row.getInt(1)));
  }

  @Override
  public void close() {
    database.close();
  }
}
