package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.format.RawJson;

@Command(
    name = "query",
    description = "Print stored records, newest first.",
    footer = {
      "",
      "Examples:",
      "  weir query penguins --where '`Body Mass (g)` > 5000'",
      "  weir query 'sensor-*' --from -24h --order asc",
      "  weir query orders --all --format csv > orders.csv"
    })
final class QueryCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SOURCE", description = "Names or patterns. Default: every source.")
  List<String> sources = List.of();

  @Mixin Filter filter = new Filter();

  @Option(names = "--order", paramLabel = "ORDER", description = "desc (default) or asc.")
  @Nullable String order;

  @Mixin Paging paging = new Paging();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, ndjson or csv. Default: table on a terminal, ndjson in a pipe.")
  @Nullable String format;

  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean csv = "csv".equals(format);
    boolean table = !csv && FormatOption.isTable(format, "table, ndjson or csv");
    if (csv || (paging.all && !table)) {
      client.print(
          route("export").with("format", csv ? "csv" : "ndjson").with("limit", paging.limit()));
    } else {
      paging.walk(
          client,
          route("records"),
          "records",
          page -> FormatOption.print(table, page, this::cells));
    }
    return Exit.DONE;
  }

  private Route route(String name) {
    return filter
        .applyTo(new Route("/api/query/" + name).with("source", sources))
        .with("order", order == null ? "desc" : order);
  }

  private void cells(RawJson record, Table table) {
    table.put("ingestedAt", record.get("ingestedAt"));
    if (sources.size() != 1 || sources.getFirst().contains("*")) {
      table.put("source", record.get("source"));
    }
    for (var field : record.get("payload").members().entrySet()) {
      var name = field.getKey();
      boolean clashes = name.equals("source") || name.equals("ingestedAt");
      table.put(clashes ? "payload." + name : name, field.getValue());
    }
  }
}
