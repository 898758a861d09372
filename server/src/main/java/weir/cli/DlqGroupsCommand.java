package weir.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "groups",
    description = "Count the open dead letters by cause, the largest group first.",
    footer = {"", "Example:", "  weir dlq groups --source 'sensor-*'"})
final class DlqGroupsCommand implements Callable<Integer> {
  @Mixin DlqFilter filter = new DlqFilter();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean table = format.isTable();
    var groups =
        client.get(filter.narrow(new Route("/api/dead-letters/groups"))).get("groups").items();
    if (table && groups.isEmpty()) {
      Terminal.tell("No open dead letters.");
    }
    FormatOption.print(
        table, groups, Table.members("count", "source", "stage", "code", "field", "lastFailedAt"));
    return Exit.DONE;
  }
}
