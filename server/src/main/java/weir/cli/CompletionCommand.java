package weir.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = {
      "",
      "Example:",
      "  weir completion > ~/.weir-completion",
      "  echo '. ~/.weir-completion' >> ~/.bashrc"
    })
final class CompletionCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    Output.line(AutoComplete.bash("weir", Main.commandLine(Commands.ALL)));
    return Exit.DONE;
  }
}
