package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/// Runs every command with each of its arguments spoiled in turn, all in one JVM. It prints what
/// the commands print, and then how many ran.
final class CommandWalk {
  private static final List<String> ODD =
      List.of(
          "",
          " ",
          "-1",
          "99999999999999999999",
          "a\nb",
          "é😀\u001b",
          "%*`\"",
          "-9999999999999d",
          ".",
          "binary",
          "x".repeat(70_000));

  /// A wrong address would be looked up and called.
  private static final Set<String> ADDRESSES =
      Set.of("--url", "--host", "--kafka", "--mongodb", "--postgres", "--redis");

  /// These would run for ever, so each is given something that stops it.
  private static final Map<String, List<String>> STOPPERS =
      Map.of(
          "serve",
          List.of("--data", "binary"),
          "demo",
          List.of("--port", "65536"),
          "tail",
          List.of("--api-key", "wrong"));

  private CommandWalk() {}

  public static void main(String[] args) throws IOException {
    Files.write(Path.of("binary"), new byte[] {0x1f, (byte) 0x8b, 0, (byte) 0xff});
    Files.writeString(Path.of("walked"), "{\"sources\": {}}");
    // Each run of serve sets up logging anew, which closes the stream that the last one used.
    System.setErr(
        new PrintStream(System.err, true, UTF_8) {
          @Override
          public void close() {}
        });
    var lines = new ArrayList<List<String>>();
    addLines(Main.commandLine(Commands.ALL).getCommandSpec(), List.of(), lines);
    var exits =
        lines.stream()
            .gather(
                Gatherers.mapConcurrent(
                    8, line -> Main.run(System.getenv(), line.toArray(String[]::new))))
            .toList();
    System.err.println("Ran " + exits.size() + ", with exit codes " + new TreeSet<>(exits));
    Runtime.getRuntime().halt(0);
  }

  private static void addLines(CommandSpec command, List<String> words, List<List<String>> lines) {
    command
        .subcommands()
        .forEach((name, sub) ->
            addLines(
                sub.getCommandSpec(),
                Stream.concat(words.stream(), Stream.of(name)).toList(),
                lines));
    var start = new ArrayList<>(words);
    var stopper = STOPPERS.getOrDefault(command.name(), List.of());
    start.addAll(stopper);
    lines.add(start);
    for (var spoiled : command.args()) {
      if (spoiled instanceof OptionSpec option
          && (option.arity().max() == 0
              || ADDRESSES.contains(option.longestName())
              || stopper.contains(option.longestName()))) {
        continue;
      }
      for (var odd : ODD) {
        var line = new ArrayList<>(start);
        command.args().stream()
            .filter(arg -> arg.equals(spoiled) || arg.required())
            .forEach(arg -> line.add(written(arg, arg.equals(spoiled) ? odd : "walked")));
        lines.add(line);
      }
    }
  }

  private static String written(ArgSpec arg, String value) {
    return arg instanceof OptionSpec option ? option.longestName() + "=" + value : value;
  }
}
