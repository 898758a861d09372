package weir.bench.baseline;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/// Hand-written SQL on the embedded store's file.
public final class DirectSqlite implements DirectStore, AutoCloseable {
  private final Connection connection;

  public DirectSqlite(Path dataFolder) throws SQLException {
    var file = dataFolder.resolve("store/records.db");
    connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?mode=ro");
  }

  @Override
  public Map<String, Total> aggregate(String source) throws SQLException {
    var totals = new HashMap<String, Total>();
    try (var query =
        connection.prepareStatement(
            """
            select payload ->> 'site', count(*), avg(payload ->> 'temp')
            from records where source = ? group by 1
            """)) {
      query.setString(1, source);
      try (var rows = query.executeQuery()) {
        while (rows.next()) {
          totals.put(rows.getString(1), new Total(rows.getLong(2), rows.getDouble(3)));
        }
      }
    }
    return totals;
  }

  @Override
  public long scan(String source) throws SQLException {
    long count = 0;
    try (var query =
        connection.prepareStatement(
            "select id, at, payload from records where source = ? order by at, id")) {
      query.setString(1, source);
      try (var rows = query.executeQuery()) {
        while (rows.next()) {
          if (rows.getBytes(1).length > 0 && rows.getLong(2) > 0 && rows.getBytes(3).length > 0) {
            count++;
          }
        }
      }
    }
    return count;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
