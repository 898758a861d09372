package weir.catalog;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import weir.fault.BadSetup;

/// Brings the catalog's tables to this Weir's format, and refuses those of a newer one.
final class Migrations {
  /// The number of the last script in `resources/catalog`.
  static final int FORMAT = 1;

  private static final String HISTORY = "weir_migrations";

  private Migrations() {}

  static void apply(DataSource database) {
    try {
      int found = formatOf(database);
      if (found > FORMAT) {
        throw new BadSetup(
            "The catalog has format %d, from a newer Weir; this one reads up to %d. Run the newer Weir."
                .formatted(found, FORMAT));
      }
      // Flyway takes most of a second to load, so an ordinary start does without it.
      if (found < FORMAT) {
        var flyway =
            Flyway.configure()
                .dataSource(database)
                .locations("classpath:catalog")
                .table(HISTORY)
                .baselineVersion("0")
                .load();
        if (found == 0) {
          // The schema may hold others' tables. Flyway's baselineOnMigrate would take the history
          // table that another starting node has just made for one of those, and fail.
          flyway.baseline();
        }
        flyway.migrate();
      }
    } catch (SQLException failure) {
      throw Database.outage(failure);
    } catch (FlywayException failure) {
      throw new BadSetup(
          "Cannot create the catalog's tables: " + Throwables.getRootCause(failure).getMessage(),
          failure);
    }
  }

  private static int formatOf(DataSource database) throws SQLException {
    try (var connection = database.getConnection()) {
      try (var tables =
          connection.getMetaData().getTables(null, connection.getSchema(), HISTORY, null)) {
        if (!tables.next()) {
          return 0;
        }
      }
      try (var statement = connection.createStatement();
          var row =
              statement.executeQuery(
                  "select max(cast(version as integer)) from " + HISTORY + " where success")) {
        return row.next() ? row.getInt(1) : 0;
      }
    }
  }
}
