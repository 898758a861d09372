package weir.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.base.Splitter;
import io.lettuce.core.RedisClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/// Gives a test an empty corner of each real server. Without the server the test is skipped, except
/// in CI, where it fails.
public final class RealServers {
  private static final int REDIS_DATABASES = 4096;

  private RealServers() {}

  /// The folder of public data files.
  public static Path data() {
    return Path.of(required("WEIR_TEST_DATA"));
  }

  /// A `postgresql://` URL of a new database.
  public static String postgres() {
    var server = URI.create(required("WEIR_TEST_POSTGRES"));
    var name = freshName();
    var admin = "jdbc:postgresql://" + server.getHost() + ":" + server.getPort() + server.getPath();
    try (var connection = DriverManager.getConnection(admin, server.getUserInfo(), "");
        var statement = connection.createStatement()) {
      statement.execute("create database " + name);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return server.resolve("/" + name).toString();
  }

  /// A `mongodb://` URI that names a new database.
  public static String mongodb() {
    return required("WEIR_TEST_MONGODB") + "/" + freshName();
  }

  /// A `redis://` URL of an empty database.
  public static String redis() {
    var server = required("WEIR_TEST_REDIS");
    try (var client = RedisClient.create(server);
        var connection = client.connect()) {
      var redis = connection.sync();
      int database = 1 + (int) (redis.incr("databases-handed-out") % (REDIS_DATABASES - 1));
      redis.select(database);
      redis.flushdb();
      return server + "/" + database;
    }
  }

  /// The value of a variable that `.ci/run` sets.
  public static String required(String variable) {
    var value = System.getenv(variable);
    if (value != null) {
      return value;
    }
    return missing(variable + " is not set.");
  }

  /// A program on the `PATH`.
  public static Path program(String name) {
    return Splitter.on(':')
        .splitToStream(System.getenv("PATH"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> missing(name + " is not installed."));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
  private static <T> T missing(String cause) {
    var message = cause + " CONTRIBUTING.md says how to run this test.";
    if ("true".equals(System.getenv("CI"))) {
      throw new IllegalStateException(message);
    }
    return abort(message);
  }

  private static String freshName() {
    return "weir_" + UUID.randomUUID().toString().replace("-", "");
  }
}
