package weir.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.value.Json;

@Command(
    name = "discard",
    description = "Give up open dead letters. They can still be seen, but no longer replayed.",
    footer = {"", "Example:", "  weir dlq discard --source orders --code empty_record"})
final class DlqDiscardCommand implements Callable<Integer> {
  @Mixin DlqSelection selection = new DlqSelection();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    format.isTable();
    var reply = client.post(new Route("/api/dead-letters/discard"), Json.write(selection.toJson()));
    format.say(reply, "%s discarded.", reply.get("selected").count());
    return Exit.DONE;
  }
}
