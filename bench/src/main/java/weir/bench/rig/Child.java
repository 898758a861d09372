package weir.bench.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.regex.Pattern.MULTILINE;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import weir.bench.measure.Check;
import weir.bench.measure.Stopwatch;

/// A running process, and what it has used according to Linux.
public final class Child implements AutoCloseable {
  private static final double TICKS_A_SECOND = 100;
  private static final int PATIENCE_SECONDS = 180;

  private final Process process;
  private final Path log;

  Child(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /// Waits until it prints something that matches, and returns the first group.
  public String await(String pattern) throws IOException, InterruptedException {
    var wanted = Pattern.compile(pattern, MULTILINE);
    var watch = Stopwatch.start();
    while (true) {
      var match = wanted.matcher(Files.readString(log, ISO_8859_1));
      if (match.find()) {
        return match.group(1);
      }
      requireAlive();
      Check.that(watch.seconds() < PATIENCE_SECONDS, "It never became ready. See " + log);
      Thread.sleep(5);
    }
  }

  public void requireAlive() {
    Check.that(process.isAlive(), "A process has ended. See " + log);
  }

  /// Leaves out the JIT compiler, whose work ends in a long run but would swamp a short one.
  public double cpuSeconds() throws IOException {
    double seconds = cpuSeconds(Files.readString(proc("stat")));
    try (var threads = Files.newDirectoryStream(proc("task"))) {
      for (var thread : threads) {
        var stat = statOf(thread);
        seconds -= stat.contains(" CompilerThre)") ? cpuSeconds(stat) : 0;
      }
    }
    return seconds;
  }

  private static String statOf(Path thread) {
    try {
      return Files.readString(thread.resolve("stat"));
    } catch (IOException _) {
      // It has just ended, which a compiler thread never does.
      return "";
    }
  }

  private static double cpuSeconds(String stat) {
    var fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
    return (Long.parseLong(fields.get(11)) + Long.parseLong(fields.get(12))) / TICKS_A_SECOND;
  }

  /// The most that it has ever held in memory.
  public double peakMegabytes() throws IOException {
    return number("VmHWM:\\s+(\\d+)", Files.readString(proc("status"))) * 1024 / 1e6;
  }

  /// What a full collection leaves on the heap.
  public double retainedMegabytes() throws IOException, InterruptedException {
    var histogram = Command.jdk("jcmd").with(process.pid(), "GC.class_histogram").run();
    return number("\\nTotal\\s+\\d+\\s+(\\d+)", histogram) / 1e6;
  }

  private static long number(String pattern, String text) {
    return Long.parseLong(
        Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1));
  }

  private Path proc(String file) {
    return Path.of("/proc", Long.toString(process.pid()), file);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, PATIENCE_SECONDS, SECONDS).join();
    process.destroyForcibly();
  }
}
