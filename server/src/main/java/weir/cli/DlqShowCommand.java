package weir.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Print one dead letter, with its error and its original whole.",
    footer = {"", "Example:", "  weir dlq show 6f1c0b7e52a94d03b8e1a7c4 | jq .originalRecord"})
final class DlqShowCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ID", description = "As `weir dlq list` shows it.")
  String id = "";

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var letter = client.get(new Route("/api/dead-letters").slash(id));
    if (!asTable) {
      Output.line(letter);
      return Exit.DONE;
    }
    letter
        .members()
        .forEach((name, value) -> {
          if (!value.isNull()) {
            Output.line(
                "%-15s %s"
                    .formatted(
                        name, Terminal.plain(value.isString() ? value.text() : value.toString())));
          }
        });
    return Exit.DONE;
  }
}
