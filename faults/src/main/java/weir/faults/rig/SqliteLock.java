package weir.faults.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/// Holds an SQLite file's write lock, as someone's forgotten shell would.
final class SqliteLock {
  private final Path file;
  private @Nullable Connection holder;

  SqliteLock(Path file) {
    this.file = file;
  }

  void take() throws IOException {
    try {
      holder =
          DriverManager.getConnection(
              "jdbc:sqlite:" + file + "?busy_timeout=60000&transaction_mode=IMMEDIATE");
      holder.setAutoCommit(false);
    } catch (SQLException failure) {
      throw new IOException(failure);
    }
  }

  void release() throws IOException {
    try (var _ = holder) {
      holder = null;
    } catch (SQLException failure) {
      throw new IOException(failure);
    }
  }
}
