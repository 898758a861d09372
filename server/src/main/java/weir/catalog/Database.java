package weir.catalog;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.zaxxer.hikari.HikariDataSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;
import weir.fault.Dependency;
import weir.fault.Outage;

/// The SQL database under the catalog. Every statement that Weir sends runs on both Postgres and
/// SQLite. Blocks; safe to share between threads. Any failure of the database is an [Outage].
public final class Database implements AutoCloseable {
  /// The most values to put in one `in (...)` list.
  public static final int MAX_LIST = 500;

  private final HikariDataSource readers;
  private final HikariDataSource writers;
  private final Jdbi reading;
  private final Jdbi writing;

  /// Takes over both pools, which may be the same one, and brings the tables up to date.
  public Database(HikariDataSource readers, HikariDataSource writers) {
    this.readers = readers;
    this.writers = writers;
    this.reading = Jdbi.create(readers);
    this.writing = Jdbi.create(writers);
    try {
      Migrations.apply(writers);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /// Runs statements that change nothing. Each sees all that was committed before it began.
  public <T extends @Nullable Object> T read(HandleCallback<T, RuntimeException> statements) {
    try {
      return reading.withHandle(statements);
    } catch (JdbiException failure) {
      throw outage(failure);
    }
  }

  /// Runs a query whose `<values>` is a list of any length.
  <T> List<T> selectAmong(String query, Collection<String> values, RowMapper<T> mapper) {
    var rows = new ArrayList<T>();
    for (var some : Lists.partition(List.copyOf(values), MAX_LIST)) {
      rows.addAll(read(sql -> sql.createQuery(query).bindList("values", some).map(mapper).list()));
    }
    return rows;
  }

  /// Runs one transaction, which is durable when this returns. After an [Outage] it may or may not
  /// have been committed.
  public <T extends @Nullable Object> T write(HandleCallback<T, RuntimeException> statements) {
    try {
      return writing.inTransaction(statements);
    } catch (JdbiException failure) {
      throw outage(failure);
    }
  }

  /// As [#write], without a result.
  public void change(HandleConsumer<RuntimeException> statements) {
    write(statements.asCallback());
  }

  /// Keeps only the driver's own words: Jdbi's message quotes the values that were bound.
  static Outage outage(Exception failure) {
    var reason =
        Throwables.getCausalChain(failure).reversed().stream()
            .filter(cause -> !(cause instanceof JdbiException))
            .map(Throwable::getMessage)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("it gave no reason");
    return new Outage(Dependency.CATALOG, reason.lines().findFirst().orElse(""), null);
  }

  @Override
  public void close() {
    readers.close();
    writers.close();
  }
}
