package weir.bench.baseline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import weir.bench.measure.Check;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.RecordsFile;

/// Inserts the lines of a file into SQLite as they are, unparsed, and syncs each transaction.
public final class SqliteLoop implements AutoCloseable {
  private static final int TRANSACTION_ROWS = 10_000;

  private final Connection connection;
  private long rows;

  /// @param indexed whether a record can be found by its id, and a source paged by time
  public SqliteLoop(Path file, boolean indexed) throws SQLException {
    connection = DriverManager.getConnection("jdbc:sqlite:" + file);
    try (var statement = connection.createStatement()) {
      statement.executeUpdate(
          """
          pragma page_size = 16384;
          pragma journal_mode = wal;
          pragma synchronous = full;
          pragma cache_size = -65536;
          create table records (id text, source text, at integer, payload text);
          """);
      if (indexed) {
        statement.executeUpdate(
            """
            create unique index by_id on records (id);
            create index by_time on records (source, at);
            """);
      }
    }
    connection.setAutoCommit(false);
  }

  /// Returns records a second.
  public double insert(String source, RecordsFile file) throws IOException, SQLException {
    long before = rows;
    var watch = Stopwatch.start();
    try (var lines = Files.lines(file.path());
        var insert = connection.prepareStatement("insert into records values (?, ?, ?, ?)")) {
      var records = lines.skip(file.headerLines()).iterator();
      while (records.hasNext()) {
        long now = System.currentTimeMillis();
        for (int i = 0; i < TRANSACTION_ROWS && records.hasNext(); i++) {
          // Ids that rise, since random ones would scatter the writes to their index.
          insert.setString(1, new UUID(now << 16, rows + i).toString());
          insert.setString(2, source);
          insert.setLong(3, now);
          insert.setString(4, records.next());
          insert.addBatch();
        }
        rows += insert.executeBatch().length;
        connection.commit();
      }
    }
    double rate = file.count() / watch.seconds();
    Check.equal("Rows inserted", countAfter(before), file.count());
    return rate;
  }

  private long countAfter(long row) throws SQLException {
    try (var query = connection.prepareStatement("select count(*) from records where rowid > ?")) {
      query.setLong(1, row);
      try (var result = query.executeQuery()) {
        return result.getLong(1);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
