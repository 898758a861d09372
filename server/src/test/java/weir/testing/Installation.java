package weir.testing;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.catalog.Catalog;
import weir.catalog.postgres.PostgresCatalog;
import weir.catalog.sqlite.SqliteCatalog;

/// A data folder, or a set of real servers, and the Weir processes that a test starts on it.
public final class Installation implements AutoCloseable {
  private final Path folder;
  private final Map<String, String> options = new LinkedHashMap<>();
  private final Map<String, String> env = new HashMap<>();
  private final List<WeirProcess> processes = new ArrayList<>();
  private TestBroker broker;

  Installation(Setup setup) {
    if (setup == Setup.REAL_SERVERS) {
      options.put("--postgres", RealServers.postgres());
      options.put("--mongodb", RealServers.mongodb());
      options.put("--redis", RealServers.redis());
      broker = TestBroker.start();
      options.put("--kafka", broker.address());
      options.put("--partitions", "4");
    }
    try {
      folder = Files.createTempDirectory("weir-test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    options.put("--data", folder.resolve("data").toString());
  }

  /// A loopback port that nothing listens on just now.
  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Sets an option for the processes started from now on. Null removes it.
  public Installation with(String option, String value) {
    options.compute(option, (_, _) -> value);
    return this;
  }

  /// Sets a variable for the processes started from now on.
  public Installation withEnv(String name, String value) {
    env.put(name, value);
    return this;
  }

  /// The value of an option, such as `--mongodb` or `--data`.
  public String option(String name) {
    return options.get(name);
  }

  /// The outside Kafka of [Setup#REAL_SERVERS].
  public TestBroker broker() {
    return broker;
  }

  /// The catalog that the processes use, for staging what a crash would leave in it.
  public Catalog openCatalog() {
    return options.containsKey("--postgres")
        ? PostgresCatalog.connect(option("--postgres"))
        : SqliteCatalog.open(Path.of(option("--data"), "catalog", "catalog.db"));
  }

  /// A scratch folder beside the data folder.
  public Path folder() {
    return folder;
  }

  /// Starts `weir serve` on a free port, and waits until it is ready.
  public WeirProcess serve(String... arguments) {
    return launch(arguments).awaitReady();
  }

  /// Starts `weir serve`, and does not wait.
  public WeirProcess launch(String... arguments) {
    var all = new ArrayList<>(List.of(arguments));
    options.forEach((option, value) -> {
      if (!all.contains(option)) {
        all.addAll(List.of(option, value));
      }
    });
    var process =
        new WeirProcess(all, Map.copyOf(env), folder.resolve("weir-" + processes.size() + ".log"));
    processes.add(process);
    return process;
  }

  @Override
  public void close() throws IOException {
    processes.forEach(WeirProcess::kill);
    if (broker != null) {
      broker.close();
    }
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
