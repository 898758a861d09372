package weir.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import weir.bench.measure.Chart;
import weir.bench.measure.Goal;
import weir.bench.measure.Plan;
import weir.bench.measure.Plan.Scale;
import weir.bench.measure.Report;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Lab;
import weir.bench.suite.Suite;

@Command(
    name = "bench/run",
    description = {
      "Measure Weir beside its baselines, and print a Markdown table.",
      "Exits 1 if a benchmark failed or gave a wrong result, and 3 if a goal was missed."
    })
public final class Bench implements Callable<Integer> {
  @Parameters(paramLabel = "GOAL", description = "Some of S1 to S12, or sweep. Default: S1 to S12.")
  Set<Goal> goals = EnumSet.range(Goal.S1, Goal.S12);

  @Option(names = "--smoke", description = "One tiny round, to see that everything runs.")
  boolean smoke;

  @Option(names = "--full", description = "The sizes that the goals state, and every record shape.")
  boolean full;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds after the warm-up. Default: 3.")
  int rounds = 3;

  @Option(
      names = "--sample",
      paramLabel = "FILE",
      description = "Also run S5 on this NDJSON or CSV file, with a record a line. May repeat.")
  List<Path> samples = List.of();

  @Option(names = "--profile", description = "Record Weir with JFR, and print its hottest frames.")
  boolean profile;

  @Option(
      names = "--chart",
      description = "Only redraw the chart of docs/performance.md from its table.")
  boolean chart;

  @Option(names = "--help", usageHelp = true, description = "Show this.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (chart) {
      var page = Files.readString(Lab.ROOT.resolve("docs/performance.md"));
      Files.writeString(Lab.ROOT.resolve("docs/images/performance.svg"), Chart.of(page));
      return 0;
    }
    if (rounds < 1 || (smoke && full)) {
      throw new ParameterException(
          new CommandLine(this), "Give at least one round, and at most one of --smoke and --full.");
    }
    var scale = smoke ? Scale.SMOKE : full ? Scale.FULL : Scale.USUAL;
    var plan = new Plan(goals, scale, smoke ? 1 : rounds, samples, profile);
    var results = Lab.ROOT.resolve("bench/target/results.md");
    var report = Report.begin(plan, System.out, results);
    for (var suite : Suite.values()) {
      if (!Collections.disjoint(suite.goals(), goals)) {
        run(suite, plan, report);
      }
    }
    System.err.println("bench: the table was added to " + results);
    return report.exitCode();
  }

  private static void run(Suite suite, Plan plan, Report report) throws IOException {
    var watch = Stopwatch.start();
    try (var lab = Lab.open(suite.toString(), plan, report)) {
      suite.run(lab);
    } catch (Exception failure) {
      failure.printStackTrace();
      report.failed(suite.goals(), failure);
    }
    System.err.printf("bench: %s took %.0f s%n", suite, watch.seconds());
  }
}
