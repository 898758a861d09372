package weir.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.record.Limits;
import weir.value.Bytes;

@Command(
    name = "lookup",
    description = "Manage the reference tables that lookup steps read.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {LookupCommand.Load.class, LookupCommand.ListAll.class})
final class LookupCommand {
  private static final Route TABLES = new Route("/api/pipeline/tables");

  @Command(
      name = "load",
      description =
          "Replace a table's rows with those of a file. This makes a new pipeline version.",
      footer = {"", "Example:", "  weir lookup load devices devices.csv"})
  static final class Load implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table's name.")
    String table = "";

    @Parameters(
        index = "1",
        paramLabel = "FILE",
        description = "JSON, NDJSON or CSV, or - for stdin.")
    String file = "";

    @Mixin InputFiles files = new InputFiles();
    @Mixin FormatOption format = new FormatOption();
    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      format.isTable();
      var rows = new ByteArrayOutputStream();
      files
          .check(file)
          .forEach(row -> {
            Limits.requireTableFits(rows.size());
            rows.write(row.array(), row.offset(), row.length());
            rows.write('\n');
          });
      var reply =
          client.send(
              "PUT",
              TABLES.slash(table),
              Map.of("Content-Type", "application/x-ndjson"),
              Bytes.of(rows.toByteArray()));
      format.say(
          reply,
          "Loaded %s rows, as pipeline version %s.",
          reply.get("rows").count(),
          reply.get("version").text());
      return Exit.DONE;
    }
  }

  @Command(name = "list", description = "Print the tables and their sizes.")
  static final class ListAll implements Callable<Integer> {
    @Mixin FormatOption format = new FormatOption();
    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      FormatOption.print(
          format.isTable(),
          client.get(TABLES).get("tables").items(),
          Table.members("name", "rows", "version"));
      return Exit.DONE;
    }
  }
}
