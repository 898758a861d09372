package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import weir.docs.Page;

class CommandReferenceTest {
  @Test
  void theCommandsPageDescribesEveryCommandAndOption() throws IOException {
    var commands = leaves(Main.commandLine(Commands.ALL)).toList();

    var page = new StringBuilder("\n| Command | Does |\n|---|---|\n");
    for (var command : commands) {
      var name = command.qualifiedName();
      page.append(
          "| [`%s`](#%s) | %s |\n"
              .formatted(
                  name,
                  name.replace(' ', '-'),
                  Page.plain(command.usageMessage().description()[0])));
    }
    // It has no option of its own, so all that it has are listed once, and not under each command.
    var common =
        rows(Main.commandLine(Commands.ALL).getSubcommands().get("status").getCommandSpec());
    page.append("\nMost commands also take these:\n").append(table(common));
    commands.forEach(command -> page.append(describe(command, common)));

    Page.at("docs/commands.md").assertGenerated(page.toString());
  }

  private static Stream<CommandSpec> leaves(CommandLine command) {
    return command.getSubcommands().isEmpty()
        ? Stream.of(command.getCommandSpec())
        : command.getSubcommands().values().stream().flatMap(CommandReferenceTest::leaves);
  }

  private static String describe(CommandSpec command, List<String> common) {
    var usage = command.usageMessage();
    var own = rows(command).stream().filter(row -> !common.contains(row)).toList();
    var footer = String.join("\n", usage.footer()).strip();
    return "\n## %s\n\n%s\n"
            .formatted(command.qualifiedName(), Page.plain(String.join(" ", usage.description())))
        + table(own)
        + (footer.isEmpty() ? "" : "\n```text\n" + footer + "\n```\n");
  }

  private static String table(List<String> rows) {
    return rows.isEmpty() ? "" : "\n| Argument | Meaning |\n|---|---|\n" + String.join("", rows);
  }

  private static List<String> rows(CommandSpec command) {
    return Stream.<ArgSpec>concat(
            command.positionalParameters().stream(), command.options().stream())
        .filter(argument -> !argument.hidden())
        .map(CommandReferenceTest::row)
        .toList();
  }

  private static String row(ArgSpec argument) {
    var meaning = String.join(" ", argument.description());
    if (argument instanceof OptionSpec option) {
      return Page.row(
          option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel()),
          meaning + (option.required() ? " Required." : ""));
    }
    var label = argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
    return Page.row(argument.arity().min() == 0 ? "[" + label + "]" : label, meaning);
  }
}
