package weir.cli;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.format.RawJson;
import weir.record.Names;

@Command(
    name = "fields",
    description = {
      "Print a source's fields, with their types, null rates and ranges.",
      "They come from a sample: its 500 newest and 500 oldest records."
    },
    footer = {"", "Example:", "  weir fields penguins"})
final class FieldsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SOURCE", description = "The source's name.")
  String source = "";

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var reply =
        client.get(new Route("/api/query/sources").slash(Names.source(source)).slash("fields"));
    FormatOption.print(asTable, reply.get("fields").items(), FieldsCommand::cells);
    if (reply.get("truncated").isTrue()) {
      Terminal.tell("The sample has more fields than these.");
    }
    return Exit.DONE;
  }

  private static void cells(RawJson field, Table table) {
    var types = field.get("types").members().keySet();
    double nullRate = Double.parseDouble(field.get("nullRate").text());
    table
        .put("field", field.get("field"))
        .put("type", types.isEmpty() ? "null" : String.join(", ", types))
        .put("null", String.format(Locale.ROOT, "%.1f%%", 100 * nullRate))
        .put("min", field.get("min"))
        .put("max", field.get("max"));
  }
}
