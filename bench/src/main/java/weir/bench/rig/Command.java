package weir.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import weir.bench.measure.Check;

/// A program and its arguments.
public final class Command {
  /// What every measured JVM gets. Compiler threads must stay, so that their time can be told from
  /// the work's.
  static final List<String> JVM_OPTIONS =
      List.of("-Xmx512m", "-XX:-UseDynamicNumberOfCompilerThreads");

  private final ProcessBuilder builder = new ProcessBuilder();

  private Command() {
    // Such a variable could point Weir at servers that matter.
    builder.environment().keySet().removeIf(name -> name.matches("WEIR_(?!AOT$).*"));
  }

  public static Command of(Object... words) {
    return new Command().with(words);
  }

  public static Command jdk(String tool) {
    return of(Path.of(System.getProperty("java.home"), "bin", tool));
  }

  /// A JVM set up as Weir's is.
  public static Command java() {
    return jdk("java")
        .with(JVM_OPTIONS.toArray())
        .with("-XX:+UseParallelGC", "-XX:+UseCompactObjectHeaders")
        .with("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow");
  }

  public Command with(Object... words) {
    Arrays.stream(words).map(Object::toString).forEach(builder.command()::add);
    return this;
  }

  public Command variable(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  /// Runs it to its end, which must be a success, and returns all that it printed.
  public String run() throws IOException, InterruptedException {
    var process = builder.redirectErrorStream(true).start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int exit = process.waitFor();
    Check.that(exit == 0, "%.200s exited %d: %s".formatted(builder.command(), exit, output));
    return output.strip();
  }

  /// Starts it, to run until it or the lab is closed.
  public Child start(Lab lab, String name) throws IOException {
    var log = lab.log(name + ".log");
    var process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    return lab.own(new Child(process, log));
  }
}
