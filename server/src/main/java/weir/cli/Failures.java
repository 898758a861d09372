package weir.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.fault.Problem;
import weir.settings.Suggestions;

/// Turns whatever stops a command into a message on stderr and an exit code.
final class Failures implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException misuse, String[] args) {
    return misuse(misuse);
  }

  static int misuse(ParameterException misuse) {
    var command = misuse.getCommandLine();
    var message = Objects.requireNonNullElse(misuse.getMessage(), "Wrong use.");
    if (misuse instanceof UnmatchedArgumentException unmatched) {
      message = unknown(unmatched);
    } else if (message.equals("Missing required subcommand")) {
      System.err.print(command.getUsageMessage());
      return Exit.MISUSE;
    } else if (misuse.getArgSpec() != null
        && command.getDefaultValueProvider() instanceof Fallbacks fallbacks
        && fallbacks.origin(misuse.getArgSpec()) != null) {
      message += " (set by " + fallbacks.origin(misuse.getArgSpec()) + ")";
    }
    message.lines().forEach(Failures::report);
    Terminal.tell("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    return Exit.MISUSE;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine line, ParseResult parsed) {
    switch (failure) {
      case Output.Closed _ -> {
        return Exit.DONE;
      }
      case Problem problem -> {
        problem.detail().lines().forEach(Failures::report);
        return problem.code().equals("bad_parameter") ? Exit.MISUSE : Exit.FAILED;
      }
      case BadSetup _, Outage _, IOException _, UncheckedIOException _ ->
          String.valueOf(failure.getMessage()).lines().forEach(Failures::report);
      default -> {
        report("This is a bug in Weir: " + failure + ". WEIR_DEBUG=1 shows where.");
        if (System.getenv("WEIR_DEBUG") != null) {
          failure.printStackTrace();
        }
      }
    }
    return Exit.FAILED;
  }

  static String unreadable(Path file, IOException failure) {
    var reason =
        switch (failure) {
          case NoSuchFileException _ -> "there is no such file";
          case AccessDeniedException _ -> "permission denied";
          case CharacterCodingException _ -> "it is not UTF-8 text";
          default -> failure.getMessage();
        };
    return "Cannot read " + file + ": " + reason + ".";
  }

  /// Says only the first word, since what follows a misspelt option may be a secret.
  private static String unknown(UnmatchedArgumentException misuse) {
    var spec = misuse.getCommandLine().getCommandSpec();
    var typed = misuse.getUnmatched().getFirst();
    boolean option = typed.startsWith("-");
    if (!option && spec.subcommands().isEmpty()) {
      return "\"" + typed + "\" is one argument too many. Put quotes around a value with spaces.";
    }
    var name = typed.replaceFirst("=.*", "");
    var known = new ArrayList<>(option ? spec.optionsMap().keySet() : spec.subcommands().keySet());
    return "There is no %s \"%s\". %s"
        .formatted(option ? "option" : "command", name, Suggestions.hint(name, known));
  }

  private static void report(String message) {
    Terminal.tell("weir: " + message);
  }
}
