package weir.connect;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import weir.value.Bytes;
import weir.value.Json;

/// A real Connect worker in its own process, which finds the packaged plugin on its plugin path.
final class ConnectWorker implements AutoCloseable {
  static final int HEAP_MEGABYTES = 192;

  private final HttpClient http = HttpClient.newHttpClient();
  private final Process process;
  private final Path log;
  private final int port;

  ConnectWorker(String kafka, Path folder) throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
    var settings =
        """
        bootstrap.servers=%s
        listeners=http://127.0.0.1:%d
        plugin.path=%s
        offset.storage.file.filename=%s
        plugin.discovery=service_load
        key.converter=org.apache.kafka.connect.json.JsonConverter
        value.converter=org.apache.kafka.connect.json.JsonConverter
        offset.flush.interval.ms=200
        """
            .formatted(kafka, port, System.getProperty("weir.plugins"), folder.resolve("offsets"));
    var logging =
        """
        <configuration>
          <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
            <encoder><pattern>%d %level %logger{0} %msg%n</pattern></encoder>
          </appender>
          <root level="INFO"><appender-ref ref="out"/></root>
        </configuration>
        """;
    log = folder.resolve("worker.log");
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MEGABYTES + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dlogback.configurationFile="
                    + Files.writeString(folder.resolve("log.xml"), logging),
                "-cp",
                classPathWithoutThePlugin(),
                "org.apache.kafka.connect.cli.ConnectStandalone",
                Files.writeString(folder.resolve("worker.properties"), settings).toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  private static String classPathWithoutThePlugin() {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(entry -> entry.endsWith(".jar"))
        .filter(jar -> !jar.matches(".*/(weir-[^/]*|tools/jackson/.*|re2j[^/]*)"))
        .collect(joining(File.pathSeparator));
  }

  void awaitReady() {
    await()
        .atMost(Duration.ofMinutes(3))
        .failFast("The worker has died", () -> !process.isAlive())
        .ignoreExceptions()
        .until(() -> call("GET", "/health", "").statusCode() == 200);
  }

  /// Creates the connector, or changes its settings.
  void put(String name, Map<String, String> settings) throws IOException, InterruptedException {
    var reply = call("PUT", "/connectors/" + name + "/config", Json.write(settings).toString());
    if (reply.statusCode() / 100 != 2) {
      throw new IllegalArgumentException(reply.body());
    }
  }

  void delete(String name) throws IOException, InterruptedException {
    call("DELETE", "/connectors/" + name, "");
  }

  /// The `state` of its one task, and the `trace` if it has failed.
  String taskStatus(String name) throws IOException, InterruptedException {
    var body = call("GET", "/connectors/" + name + "/tasks/0/status", "").body();
    var status = (Map<?, ?>) Json.read(Bytes.utf8(body));
    return status.get("state") + " " + status.get("trace");
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  private HttpResponse<String> call(String method, String path, String body)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(body))
            .build();
    return http.send(request, BodyHandlers.ofString());
  }

  @Override
  public void close() {
    http.close();
    process.destroyForcibly().onExit().join();
  }
}
