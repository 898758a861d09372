package weir.faults.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;

/// Runs a program to its end.
final class Shell {
  private Shell() {}

  /// @throws IOException with what the program said, if it fails
  static void run(Map<String, String> env, String... command)
      throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(env);
    var process = builder.start();
    var said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + said);
    }
  }

  static void run(String... command) throws IOException, InterruptedException {
    run(Map.of(), command);
  }
}
