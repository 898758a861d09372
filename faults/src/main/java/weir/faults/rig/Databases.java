package weir.faults.rig;

import com.mongodb.client.MongoClients;
import io.lettuce.core.RedisClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bson.Document;
import weir.faults.rig.Fault.Action;
import weir.faults.rig.Fault.Kind;

/// The run's own Postgres, MongoDB and Redis, which `dev/servers` starts.
final class Databases {
  private static final String SCRIPT =
      Path.of(System.getProperty("weir.root"), "dev", "servers").toString();

  private final Rig rig;
  private final Path state;
  private final Map<String, String> env = new HashMap<>();

  private Databases(Rig rig) {
    this.rig = rig;
    state = rig.path("servers");
    env.put("SERVERS_DIR", state.toString());
  }

  /// Returns the options by which Weir reaches them.
  static List<String> add(Rig rig) throws IOException, InterruptedException {
    var databases = new Databases(rig);
    return List.of(
        "--postgres",
        databases.postgres(),
        "--mongodb",
        databases.mongodb(),
        "--redis",
        databases.redis());
  }

  private String postgres() {
    int port = Ports.free();
    var _ = server("postgres", port);
    // Under root its data is outside the run's folder.
    rig.atClose(() -> {
      try {
        Shell.run(env, SCRIPT, "clean", "postgres");
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    });
    return rig.link("postgres", "postgresql://weir@127.0.0.1:" + port + "/postgres");
  }

  private String mongodb() throws IOException, InterruptedException {
    int port = Ports.free();
    var url = "mongodb://127.0.0.1:" + port;
    rig.giveDisk(server("mongodb", port), state.resolve("mongodb/data"));
    rig.add(
        new Fault(
            Kind.LOCK_STORE,
            "mongodb",
            command(url, new Document("fsync", 1).append("lock", true)),
            command(url, new Document("fsyncUnlock", 1))));
    return rig.link("mongodb", url);
  }

  private static Action command(String url, Document command) {
    return () -> {
      try (var client = MongoClients.create(url)) {
        client.getDatabase("admin").runCommand(command);
      }
    };
  }

  private String redis() {
    int port = Ports.free();
    var url = "redis://127.0.0.1:" + port;
    var _ = server("redis", port);
    Action empty =
        () -> {
          try (var client = RedisClient.create(url);
              var connection = client.connect()) {
            connection.sync().flushall();
          }
        };
    rig.add(new Fault(Kind.EMPTY_CACHE, "redis", empty, Action.NOTHING));
    return rig.link("redis", url);
  }

  private Program server(String name, int port) {
    env.put("SERVERS_" + name.toUpperCase(Locale.ROOT) + "_PORT", Integer.toString(port));
    var server = new Program(name, () -> start(name), () -> Ports.listens(port));
    rig.add(server, Duration.ZERO);
    return server;
  }

  private ProcessHandle start(String name) throws IOException, InterruptedException {
    Shell.run(env, SCRIPT, "start", name);
    var pid = Files.readString(state.resolve(name).resolve("pid")).split(" ", 2)[0];
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }
}
