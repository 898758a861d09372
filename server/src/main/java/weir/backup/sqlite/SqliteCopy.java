package weir.backup.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/// A database in write-ahead mode, as it was at one moment. Its writer is not held up, but its
/// write-ahead log cannot start again until this is closed.
public final class SqliteCopy implements AutoCloseable {
  private static final int ALL_PAGES = -1;

  private final Path file;
  private final SQLiteConnection connection;

  public SqliteCopy(Path file) throws IOException {
    this.file = file;
    var config = new SQLiteConfig();
    config.setReadOnly(true);
    try {
      connection = (SQLiteConnection) config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException failure) {
      throw failed(failure.getErrorCode());
    }
  }

  /// Makes this the moment. It takes no time to speak of.
  public void pin() throws IOException {
    try (var statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      // A transaction has no snapshot until it has read.
      statement.executeQuery("select count(*) from sqlite_schema").close();
    } catch (SQLException failure) {
      throw failed(failure.getErrorCode());
    }
  }

  /// Writes the pinned pages to a new file, and lets go of them.
  public void moveTo(Path target) throws IOException {
    try (connection) {
      int result =
          connection.getDatabase().backup("main", target.toUri().toString(), null, 0, 0, ALL_PAGES);
      if (result != SQLiteErrorCode.SQLITE_OK.code) {
        throw failed(result);
      }
    } catch (SQLException failure) {
      throw failed(failure.getErrorCode());
    }
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw failed(failure.getErrorCode());
    }
  }

  private IOException failed(int code) {
    return new IOException(file.getFileName() + ": " + SQLiteErrorCode.getErrorCode(code).message);
  }
}
