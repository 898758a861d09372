package weir.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.faults.rig.Fault;
import weir.faults.rig.Layout;
import weir.faults.rig.Rig;

/// The command behind `faults/run`.
@Command(
    name = "faults/run",
    description = "Breaks Weir in seeded ways, and checks its promises. Exits 1 if one is broken.",
    showDefaultValues = true,
    sortOptions = false)
public final class Faults implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "LAYOUT",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Layout layout = Layout.EMBEDDED;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the records and the faults.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  long seed = new Random().nextInt(1_000_000);

  @Option(
      names = "--faults",
      paramLabel = "N",
      description = "Go on until there have been this many.")
  int faults = 100;

  @Option(
      names = "--records",
      paramLabel = "N",
      description = "And until this many are acknowledged.")
  long records;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The most records to offer in a second.")
  int rate = 1000;

  @Option(
      names = "--only",
      paramLabel = "KIND",
      split = ",",
      description = "Only some of: ${COMPLETION-CANDIDATES}.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  Set<Fault.Kind> kinds = EnumSet.allOf(Fault.Kind.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var folder = Files.createTempDirectory("weir-faults");
    System.out.println("Seed " + seed + ". The processes' logs are in " + folder);
    var report = Run.of(new Plan(layout, seed, rate, this::deck), folder, System.out);
    System.out.println();
    System.out.print(report);
    return report.broken().isEmpty() ? 0 : 1;
  }

  private Schedule deck(Rig rig) {
    var chosen = rig.faults().stream().filter(fault -> kinds.contains(fault.kind())).toList();
    return new Deck(chosen, faults, records, new Random(seed));
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Faults()).execute(arguments));
  }
}
