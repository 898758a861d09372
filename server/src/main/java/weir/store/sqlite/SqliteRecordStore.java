package weir.store.sqlite;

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

  /// Writes a consistent copy to `target`, which must not exist. Writes go on meanwhile.
  public void copyTo(Path target) {
    database.readAtLength(
        null, session -> session.update("vacuum into ?", target.toUri().toString()));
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
