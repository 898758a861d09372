package weir.catalog.sqlite;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import weir.catalog.Catalog;
import weir.catalog.Database;

/// Opens the catalog in an SQLite file.
public final class SqliteCatalog {
  private static final int READERS = 4;

  private SqliteCatalog() {}

  public static Catalog open(Path file) {
    var config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enableFullSync(true);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    config.setBusyTimeout(30_000);
    config.setJournalSizeLimit(16 << 20);
    config.setGetGeneratedKeys(false);
    config.enableCaseSensitiveLike(true);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    var source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + file.toUri());
    // With one connection for all writes, writers queue in the pool and never meet a lock error.
    var writers = pool(source, "catalog-writer", 1);
    return new Catalog(new Database(pool(source, "catalog-readers", READERS), writers));
  }

  private static HikariDataSource pool(DataSource source, String name, int size) {
    var pool = new HikariDataSource();
    pool.setDataSource(source);
    pool.setPoolName(name);
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(1);
    pool.setMaxLifetime(0);
    return pool;
  }
}
