package weir.cli;

import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.format.RawJson;
import weir.testing.WeirProcess;
import weir.value.Bytes;

/// One run of a program in a process of its own, with its output kept in files.
final class Run {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ProcessBuilder builder;
  private final Path streams;
  private Process process;

  private Run(Path folder, List<String> command) throws IOException {
    streams = Files.createTempDirectory(folder, "run");
    builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(Files.createFile(streams.resolve("in")).toFile())
            .redirectOutput(streams.resolve("out").toFile())
            .redirectError(streams.resolve("err").toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("WEIR_"));
    builder.environment().put("LC_ALL", "C.UTF-8");
  }

  static Run of(Path folder, List<String> program, String... args) throws IOException {
    var command = new ArrayList<>(program);
    command.addAll(List.of(args));
    return new Run(folder, command);
  }

  /// A `weir` command aimed at `url`, with little memory.
  static Run weir(Path folder, String url, String... args) throws IOException {
    var command = new ArrayList<>(WeirProcess.command(List.of()));
    command.add(command.indexOf("-cp"), "-Xmx48m");
    return of(folder, command, args).env("WEIR_URL", url);
  }

  Run env(String name, String value) {
    builder.environment().put(name, value);
    return this;
  }

  Run javaOption(String option) {
    builder.command().add(1, option);
    return this;
  }

  Run stdin(String text) throws IOException {
    Files.writeString(streams.resolve("in"), text);
    return this;
  }

  Run start() throws IOException {
    process = builder.start();
    return this;
  }

  /// Starts it if need be, and waits for its end.
  Run finish() throws IOException, InterruptedException {
    if (process == null) {
      start();
    }
    if (!process.waitFor(PATIENCE)) {
      process.destroyForcibly();
      throw new AssertionError("It never ended: " + err());
    }
    return this;
  }

  void awaitOut(String part) {
    eventually().until(() -> out().contains(part));
  }

  Process process() {
    return process;
  }

  int exit() {
    return process.exitValue();
  }

  String out() throws IOException {
    return Files.readString(streams.resolve("out"));
  }

  /// Each line of stdout as JSON.
  List<RawJson> json() throws IOException {
    return out().lines().map(line -> RawJson.of(Bytes.utf8(line))).toList();
  }

  String err() throws IOException {
    return Files.readString(streams.resolve("err"));
  }
}
