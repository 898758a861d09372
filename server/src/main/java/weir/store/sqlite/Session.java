package weir.store.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import weir.store.Deadline;

/// One connection and its prepared statements. One thread uses it at a time.
final class Session implements AutoCloseable {
  private static final int STATEMENTS_KEPT = 32;
  private static final int STEPS_BETWEEN_CHECKS = 2_000;

  interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final LinkedHashMap<String, PreparedStatement> statements =
      new LinkedHashMap<>(STATEMENTS_KEPT, 0.75f, true);
  private @Nullable Deadline deadline;

  Session(Connection connection) throws SQLException {
    this.connection = connection;
    Functions.register(connection);
    ProgressHandler.setHandler(
        connection,
        STEPS_BETWEEN_CHECKS,
        new ProgressHandler() {
          @Override
          protected int progress() {
            return deadline != null && deadline.hasPassed() ? 1 : 0;
          }
        });
  }

  /// Interrupts any statement that runs past `limit`.
  void stopAt(@Nullable Deadline limit) {
    deadline = limit;
  }

  /// The statement stays open, and belongs to this session.
  PreparedStatement prepare(String sql, List<?> parameters) throws SQLException {
    var statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
      if (statements.size() > STATEMENTS_KEPT) {
        statements.pollFirstEntry().getValue().close();
      }
    }
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
    return statement;
  }

  <T> List<T> list(String sql, List<?> parameters, Reader<T> reader) throws SQLException {
    var items = new ArrayList<T>();
    try (var rows = prepare(sql, parameters).executeQuery()) {
      while (rows.next()) {
        items.add(reader.read(rows));
      }
    }
    return items;
  }

  int update(String sql, Object... parameters) throws SQLException {
    return prepare(sql, List.of(parameters)).executeUpdate();
  }

  /// Runs statements that take no parameters, and ignores their results.
  void run(String script) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException _) {
      // Whatever was committed is on disk, and the rest is rolled back at the next open.
    }
  }
}
