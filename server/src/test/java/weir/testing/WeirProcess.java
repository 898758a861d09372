package weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The real program, serving in a process of its own.
public final class WeirProcess {
  private static final Pattern READY = Pattern.compile("Weir is ready at (\\S+)\n");
  private static final List<String> JAVA =
      List.of(
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          "-Xmx512m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:+ExitOnOutOfMemoryError",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          "-cp",
          System.getProperty("java.class.path"),
          "weir.cli.Main");

  private final List<String> arguments;
  private final Map<String, String> env;
  private final Path output;
  private Process process;
  private int outputStart;
  private URI url;

  WeirProcess(List<String> arguments, Map<String, String> env, Path output) {
    this.arguments = arguments;
    this.env = env;
    this.output = output;
    start();
  }

  /// The command line that runs `weir` from the classes under test.
  public static List<String> command(List<String> arguments) {
    return Stream.concat(JAVA.stream(), arguments.stream()).toList();
  }

  private void start() {
    var serve = new ArrayList<>(List.of("serve"));
    serve.addAll(arguments);
    if (!arguments.contains("--port")) {
      serve.addAll(List.of("--port", url == null ? "0" : Integer.toString(url.getPort())));
    }
    var builder =
        new ProcessBuilder(command(serve))
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(output.toFile()));
    builder.environment().putAll(env);
    try {
      outputStart = process == null ? 0 : output().length();
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public WeirProcess awaitReady() {
    Eventually.eventually()
        .until(() -> !process.isAlive() || READY.matcher(output()).find(outputStart));
    var ready = READY.matcher(output());
    assertThat(ready.find(outputStart)).as("Weir starts, but it said:%n%s", output()).isTrue();
    url = URI.create(ready.group(1));
    return this;
  }

  public URI url() {
    return url;
  }

  /// A client, with the admin key if the process has one.
  public Api api() {
    return new Api(url, env.get("WEIR_ADMIN_KEY"));
  }

  /// All that it has written to standard output and error, over all its starts.
  public String output() {
    try {
      return new String(Files.readAllBytes(output), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  /// `kill -9`.
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /// Sends SIGTERM, and returns the exit code.
  public int stop() {
    process.destroy();
    return awaitExit();
  }

  public int awaitExit() {
    // Process.onExit would need the common pool, whose only thread a test may be using.
    eventually().until(() -> !process.isAlive());
    return process.exitValue();
  }

  /// Starts it again on the same port, after it has ended.
  public void restart() {
    start();
    awaitReady();
  }
}
