package weir.catalog.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;
import weir.catalog.Catalog;
import weir.catalog.Database;
import weir.fault.BadSetup;
import weir.fault.Dependency;
import weir.fault.Outage;

/// Opens the catalog in a Postgres database.
public final class PostgresCatalog {
  private static final int CONNECTIONS = 10;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final int STATEMENT_SECONDS = 60;

  /// SQL states that waiting does not cure: class 28 is a refused login, 3D an unknown database.
  private static final Pattern REFUSED = Pattern.compile("(28|3D)...");

  private PostgresCatalog() {}

  /// Takes a `postgresql://` or a `jdbc:postgresql://` URL.
  public static Catalog connect(String url) {
    var source = dataSource(url);
    try (var _ = source.getConnection()) {
      var pool = new HikariDataSource();
      pool.setDataSource(source);
      pool.setPoolName("catalog");
      pool.setMaximumPoolSize(CONNECTIONS);
      pool.setMinimumIdle(2);
      pool.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
      pool.setValidationTimeout(1000);
      return new Catalog(new Database(pool, pool));
    } catch (SQLException failure) {
      if (REFUSED.matcher(String.valueOf(failure.getSQLState())).matches()) {
        throw new BadSetup("Postgres refused the --postgres URL: " + failure.getMessage());
      }
      throw new Outage(Dependency.CATALOG, String.valueOf(failure.getMessage()), null);
    }
  }

  static PGSimpleDataSource dataSource(String url) {
    var source = new PGSimpleDataSource();
    try {
      var parts = URL.matcher(url);
      if (!parts.matches()) {
        throw new IllegalArgumentException();
      }
      source.setUrl(
          "jdbc:postgresql://"
              + parts.group("hosts")
              + "/"
              + requireNonNullElse(parts.group("rest"), ""));
      if (parts.group("user") != null) {
        source.setUser(decode(parts.group("user")));
      }
      if (parts.group("password") != null) {
        source.setPassword(decode(parts.group("password")));
      }
    } catch (IllegalArgumentException _) {
      // The driver's message would quote the URL, password and all.
      throw new BadSetup(
          "--postgres must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE, with special characters in the password percent-encoded.");
    }
    if (source.getSocketTimeout() == 0) {
      source.setSocketTimeout(STATEMENT_SECONDS);
    }
    source.setLoginTimeout((int) CONNECT_TIMEOUT.toSeconds());
    source.setTcpKeepAlive(true);
    source.setApplicationName("weir");
    // A worker that freezes in a transaction must not keep its row locks from its successor.
    source.setOptions(
        requireNonNullElse(source.getOptions(), "")
            + " -c idle_in_transaction_session_timeout=20s");
    return source;
  }

  private static final Pattern URL =
      Pattern.compile(
          "(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/?@]*)(?::(?<password>[^/?]*))?@)?(?<hosts>[^/?@]*)(?:/(?<rest>[^@?]*(?:\\?.*)?))?");

  private static String decode(String part) {
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }
}
