package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "aggregate",
    description = "Print counts, sums and other metrics, by time and group.",
    footer = {
      "",
      "Examples:",
      "  weir aggregate penguins --group-by Species --metric 'avg:Body Mass (g)'",
      "  weir aggregate 'sensor-*' --from -7d --interval 1d --tz Europe/Madrid --metric max:celsius"
    })
final class AggregateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SOURCE", description = "Names or patterns. Default: every source.")
  List<String> sources = List.of();

  @Option(
      names = "--metric",
      paramLabel = "METRIC",
      description =
          "count (default), or count, sum, avg, min, max, first or last of a field, as in avg:celsius. May repeat.")
  List<String> metrics = List.of();

  @Option(names = "--group-by", paramLabel = "FIELD", description = "A payload field. May repeat.")
  List<String> groupBy = List.of();

  @Option(
      names = "--interval",
      paramLabel = "LENGTH",
      description = "One row for each 30s, 15m, 1h, 1d, 1w, 1mo, 1y or the like.")
  @Nullable String interval;

  @Option(
      names = "--tz",
      paramLabel = "ZONE",
      description = "The zone whose clock cuts the intervals. Default: UTC.")
  @Nullable String zone;

  @Mixin Filter filter = new Filter();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var route =
        new Route("/api/query/aggregate")
            .with("source", sources)
            .with("metric", metrics)
            .with("groupBy", groupBy)
            .with("interval", interval)
            .with("tz", zone);
    var reply = client.get(filter.applyTo(route));
    var rows = reply.get("rows").items();
    FormatOption.print(asTable, rows, (row, table) -> row.members().forEach(table::put));
    long skipped = reply.get("skipped").count();
    if (skipped > 0) {
      Terminal.tell(
          "Values skipped for their type: "
              + Counts.number(skipped)
              + ". `weir fields` shows the types.");
    } else if (rows.isEmpty() && Output.isTerminal()) {
      Terminal.tell("Nothing matches.");
    }
    return Exit.DONE;
  }
}
