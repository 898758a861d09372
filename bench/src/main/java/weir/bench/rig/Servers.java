package weir.bench.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;

/// Real servers, empty and for one benchmark alone, on other ports than those of the tests.
public final class Servers {
  private static final int KAFKA_PORT = 22092;
  private static final int REDIS_PORT = 22379;
  private static final int POSTGRES_PORT = 22432;
  private static final int MONGODB_PORT = 22017;

  private final Path folder;
  private int databases;

  private Servers(Path folder) {
    this.folder = folder;
  }

  /// Takes some of `kafka`, `redis`, `postgres` and `mongodb`.
  public static Servers start(Lab lab, Object... names) throws IOException, InterruptedException {
    var servers = new Servers(lab.path("servers"));
    servers.script("install").with(names).run();
    lab.own(() -> servers.script("clean").with(names).run());
    servers.script("start").with(names).run();
    return servers;
  }

  private Command script(String action) {
    return Command.of(Lab.ROOT.resolve("dev/servers"), action)
        .variable("SERVERS_DIR", folder)
        .variable("SERVERS_KAFKA_PORT", KAFKA_PORT)
        .variable("SERVERS_REDIS_PORT", REDIS_PORT)
        .variable("SERVERS_POSTGRES_PORT", POSTGRES_PORT)
        .variable("SERVERS_MONGODB_PORT", MONGODB_PORT);
  }

  /// What a row must add about MongoDB, which `dev/servers` emulates where it has no build.
  public String mongodbName() {
    boolean emulated =
        ProcessHandle.allProcesses()
            .map(process -> process.info().commandLine().orElse(""))
            .anyMatch(line -> line.contains("qemu") && line.contains("--port " + MONGODB_PORT));
    return emulated ? "emulated MongoDB" : "MongoDB";
  }

  public String kafka() {
    return "127.0.0.1:" + KAFKA_PORT;
  }

  public String newRedis() {
    return "redis://127.0.0.1:" + REDIS_PORT + "/" + ++databases;
  }

  /// With the write concern that Weir always uses.
  public String newMongodb() {
    return "mongodb://127.0.0.1:%d/bench%d?w=majority&journal=true"
        .formatted(MONGODB_PORT, ++databases);
  }

  public String newPostgres() throws SQLException {
    var server = "jdbc:postgresql://127.0.0.1:" + POSTGRES_PORT + "/";
    var name = "bench" + ++databases;
    try (var connection = DriverManager.getConnection(server + "postgres?user=weir");
        var statement = connection.createStatement()) {
      statement.execute("create database " + name);
    }
    return server + name + "?user=weir";
  }
}
