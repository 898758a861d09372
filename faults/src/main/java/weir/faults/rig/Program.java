package weir.faults.rig;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.faults.traffic.Patience;

/// A process of the harness's own, over all its starts.
final class Program {
  interface Launcher {
    ProcessHandle launch() throws IOException, InterruptedException;
  }

  private final String name;
  private final Launcher launcher;
  private final Patience.Condition ready;
  private volatile @Nullable ProcessHandle process;
  private volatile boolean mayHaveEnded = true;

  Program(String name, Launcher launcher, Patience.Condition ready) {
    this.name = name;
    this.launcher = launcher;
    this.ready = ready;
  }

  /// Runs a class of this JVM's class path in a small JVM of its own.
  static Launcher java(Path output, Map<String, String> env, List<String> mainAndArguments) {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                // A killed JVM leaves its unpacked native libraries behind.
                "-Djava.io.tmpdir=" + output.getParent(),
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(mainAndArguments);
    var builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()));
    builder.environment().keySet().removeIf(variable -> variable.startsWith("WEIR_"));
    builder.environment().putAll(env);
    return () -> builder.start().toHandle();
  }

  String name() {
    return name;
  }

  /// Starts it if it has ended.
  ///
  /// @return whether it had ended although it was not killed
  /// @throws IllegalStateException if it ended for no reason that the harness gave it
  boolean revive() throws IOException, InterruptedException {
    if (isAlive()) {
      return false;
    }
    if (!mayHaveEnded) {
      throw new IllegalStateException(name + " ended by itself");
    }
    boolean byItself = process != null;
    process = launcher.launch();
    return byItself;
  }

  boolean isReady() throws InterruptedException {
    return isAlive() && ready.holds();
  }

  private boolean isAlive() {
    var current = process;
    return current != null && current.isAlive();
  }

  /// Says whether it has a reason to end by itself, such as a full disk.
  void excuse(boolean excused) {
    mayHaveEnded = excused;
  }

  /// `kill -9`, with its children.
  void kill() {
    var family = family();
    family.forEach(ProcessHandle::destroyForcibly);
    family.forEach(member -> member.onExit().join());
    process = null;
    mayHaveEnded = true;
  }

  /// Sends SIGTERM, and does not wait.
  void terminate() {
    mayHaveEnded = true;
    family().forEach(ProcessHandle::destroy);
  }

  void awaitEnd() {
    family().forEach(member -> member.onExit().join());
    process = null;
  }

  /// Sends `STOP` or `CONT`, to its children too.
  void signal(String signal) throws IOException, InterruptedException {
    var pids = family().stream().map(member -> Long.toString(member.pid())).collect(joining(" "));
    // A child may end between the listing and the signal.
    Shell.run("sh", "-c", "kill -s " + signal + " " + pids + " || true");
  }

  private List<ProcessHandle> family() {
    var current = process;
    return current == null
        ? List.of()
        : Stream.concat(Stream.of(current), current.descendants()).toList();
  }
}
