package weir.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/// Where the program starts.
@Command(
    name = "weir",
    description = "A data pipeline that accounts for every record.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Start with `weir serve`. `weir COMMAND --help` tells more.",
      "Every option is also a variable (--api-key is WEIR_API_KEY) and a config line.",
      "Exit codes: 0 done, 1 failed, 2 misuse, 3 done with dead letters."
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 1001,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      order = 1002,
      description = "Show the version.")
  boolean version;

  @Option(
      names = Fallbacks.CONFIG,
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      order = 1000,
      description = "Read options from lines such as `url = http://...`.")
  @Nullable Path config;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(System.getenv(), args));
  }

  /// Runs one command and returns its exit code.
  static int run(Map<String, String> environment, String... args) {
    var line = commandLine(Commands.neededFor(args));
    try {
      line.setDefaultValueProvider(Fallbacks.read(line, environment, args));
    } catch (ParameterException misuse) {
      return Failures.misuse(misuse);
    }
    return line.execute(args);
  }

  static CommandLine commandLine(List<Commands.Entry> commands) {
    var line = new CommandLine(new Main());
    for (var command : commands) {
      line.addSubcommand(command.name(), command.create().get());
    }
    var release = Main.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("weir " + Objects.requireNonNullElse(release, "(unpackaged)"));
    tidyHelp(line);
    var failures = new Failures();
    // Or $$ in a password would become $, and a source called @home would be read as a file.
    return line.setInterpolateVariables(false)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(24)
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler(failures);
  }

  private static void tidyHelp(CommandLine line) {
    line.getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n");
    for (var subcommand : line.getSubcommands().values()) {
      tidyHelp(subcommand);
    }
  }
}
