package weir.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
  @Mixin DlqFilter filter = new DlqFilter();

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
    var route = filter.narrow(new Route("/api/dead-letters")).with("state", state);
    paging.walk(
        client,
        route,
        "deadLetters",
        page -> FormatOption.print(table, page, Table.members("id", "source", "code", "error")));
    return Exit.DONE;
  }
}
