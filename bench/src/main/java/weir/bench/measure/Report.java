package weir.bench.measure;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/// The Markdown table of a run. Rows are written as they come, so a run that is cut short keeps
/// what it has.
public final class Report {
  private final Plan plan;
  private final PrintStream out;
  private final Path file;
  private boolean missed;
  private boolean failed;

  private Report(Plan plan, PrintStream out, Path file) {
    this.plan = plan;
    this.out = out;
    this.file = file;
  }

  public static Report begin(Plan plan, PrintStream out, Path file) throws IOException {
    var system = ManagementFactory.getOperatingSystemMXBean();
    var report = new Report(plan, out, file);
    report.write(
        """

        %s: %s sizes, median (lowest–highest) of %d rounds%s. %d %s cores, load %.1f at the start, Java %s.

        | Goal | Work | Unit | Weir | Baseline | Its figure | Ratio | Target | Verdict |
        |---|---|---|--:|---|--:|--:|---|---|\
        """
            .formatted(
                Instant.now().truncatedTo(SECONDS),
                plan.scale().name().toLowerCase(Locale.ROOT),
                plan.rounds(),
                plan.profile() ? ", slowed by the profiler" : "",
                system.getAvailableProcessors(),
                system.getArch(),
                system.getSystemLoadAverage(),
                System.getProperty("java.version")));
    return report;
  }

  /// A number as the table's descriptions show it.
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /// The same, owning up if the goal states more.
  public static String count(long number, long stated) {
    return count(number) + (number < stated ? " (the goal says " + count(stated) + ")" : "");
  }

  public void add(Goal goal, String work, String unit, Sample weir, Sample baseline, Target target)
      throws IOException {
    var ratio = weir.over(baseline);
    row(
        goal.name(),
        work,
        unit,
        weir.describe(),
        baseline.name(),
        baseline.describe(),
        ratio.describe(),
        target.toString(),
        judge(target, ratio.median()));
  }

  private String judge(Target target, double ratio) {
    if (target.equals(Target.NONE)) {
      return "";
    }
    if (plan.scale() == Plan.Scale.SMOKE) {
      return "not judged";
    }
    missed |= !target.isMetBy(ratio);
    return target.isMetBy(ratio) ? "met" : "**missed**";
  }

  public void failed(List<Goal> goals, Exception cause) throws IOException {
    failed = true;
    var names = goals.stream().filter(plan::wants).map(Goal::name).collect(joining(", "));
    row(names, cause.toString().replaceAll("[\\s|]+", " "), "", "", "", "", "", "", "**failed**");
  }

  public int exitCode() {
    return failed ? 1 : missed ? 3 : 0;
  }

  private void row(String... cells) throws IOException {
    write("| " + String.join(" | ", cells) + " |");
  }

  private void write(String text) throws IOException {
    out.println(text);
    Files.writeString(file, text + "\n", CREATE, APPEND);
  }
}
