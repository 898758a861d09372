package weir.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.record.Names;

@Command(
    name = "latest",
    description = {
      "Print a source's newest raw record.",
      "It shows before it is processed. Exits 1 if none came in the last 30 minutes."
    },
    footer = {"", "Example:", "  weir latest sensor-hall | jq .payload"})
final class LatestCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SOURCE", description = "The source's name.")
  String source = "";

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var record = client.get(new Route("/api/ingestion/latest").slash(Names.source(source)));
    if (!asTable) {
      Output.line(record);
      return Exit.DONE;
    }
    var table = new Table();
    for (var member : record.members().entrySet()) {
      var fields = member.getValue().members();
      if (fields.isEmpty()) {
        table.row().put("field", member.getKey()).put("value", member.getValue());
      }
      fields.forEach((name, value) ->
          table.row().put("field", member.getKey() + "." + name).put("value", value));
    }
    table.print();
    return Exit.DONE;
  }
}
