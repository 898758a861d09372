package weir.bench.rig;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import weir.bench.measure.Plan;
import weir.bench.measure.Report;

/// Where one benchmark runs. It ends whatever the benchmark started, on Ctrl-C too, deletes the
/// data and keeps the logs.
public final class Lab implements AutoCloseable {
  public static final Path ROOT = Path.of(System.getProperty("weir.root"));

  private final String name;
  private final Plan plan;
  private final Report report;
  private final Path scratch;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private int names;

  private Lab(String name, Plan plan, Report report, Path scratch) {
    this.name = name;
    this.plan = plan;
    this.report = report;
    this.scratch = scratch;
  }

  public static Lab open(String name, Plan plan, Report report) throws IOException {
    var scratch = Files.createTempDirectory(ROOT.resolve("bench/target"), "scratch-");
    var lab = new Lab(name, plan, report, scratch);
    lab.own(() -> MoreFiles.deleteRecursively(scratch));
    Runtime.getRuntime().addShutdownHook(new Thread(lab::close));
    return lab;
  }

  /// For a part of the benchmark whose processes and data should end before the rest.
  public Lab annex(String part) throws IOException {
    return open(name + "-" + part, plan, report);
  }

  public Plan plan() {
    return plan;
  }

  public Report report() {
    return report;
  }

  public <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /// A path that nothing has used, ending in `suffix`.
  public Path path(String suffix) {
    return scratch.resolve(++names + "-" + suffix);
  }

  public Path file(String suffix, CharSequence content) throws IOException {
    return Files.writeString(path(suffix), content);
  }

  /// A path that outlasts the benchmark, until its next run.
  Path log(String suffix) throws IOException {
    var logs = Files.createDirectories(ROOT.resolve("bench/target/logs"));
    return logs.resolve(name + "-" + ++names + "-" + suffix);
  }

  @Override
  public synchronized void close() {
    while (!owned.isEmpty()) {
      try {
        owned.pop().close();
      } catch (Exception failure) {
        System.err.println("bench: while cleaning up: " + failure);
      }
    }
  }
}
