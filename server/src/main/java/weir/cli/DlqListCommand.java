package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.format.RawJson;

@Command(
    name = "list",
    description = "Print dead letters with their causes.",
    footer = {
      "",
      "Examples:",
      "  weir dlq list --source orders --code empty_record",
      "  weir dlq list --all --format ndjson > dead-letters.ndjson"
    })
final class DlqListCommand implements Callable<Integer> {
  @Option(names = "--source", paramLabel = "SOURCE", description = "Only those of this source.")
  @Nullable String source;

  @Option(names = "--code", paramLabel = "CODE", description = "Only those with this code.")
  @Nullable String code;

  @Option(names = "--stage", paramLabel = "STAGE", description = "processing or delivery.")
  @Nullable String stage;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "open (default), replaying, resolved or discarded.")
  String state = "open";

  @Mixin Paging paging = new Paging();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean table = format.isTable();
    var route =
        new Route("/api/dead-letters")
            .with("source", source)
            .with("code", code)
            .with("stage", stage)
            .with("state", state);
    paging.walk(
        client,
        route,
        "deadLetters",
        page -> FormatOption.print(table, page, DlqListCommand::cells));
    return Exit.DONE;
  }

  private static void cells(RawJson letter, Table table) {
    var members = letter.members();
    for (var name : List.of("id", "source", "code", "field", "failedAt", "error")) {
      table.put(name, members.getOrDefault(name, RawJson.NULL));
    }
  }
}
