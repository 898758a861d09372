package weir.cli;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.format.RawJson;
import weir.value.Json;

@Command(
    name = "status",
    description = {
      "Print each source's counts, the backlog and the servers' health.",
      "Exits 3 if a dead letter is open or a delivery is held, and 1 if a server is down."
    },
    footer = {"", "Examples:", "  weir status", "  weir status | jq .counts.stored"})
final class StatusCommand implements Callable<Integer> {
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var status = client.get(new Route("/api/status"));
    boolean healthy =
        status.get("dependencies").members().values().stream()
            .allMatch(state -> state.text().equals("up"));
    // The list of sources needs the catalog, and must not stand between the user and the reason.
    var sources =
        healthy ? client.get(new Route("/api/query/sources")).get("sources") : RawJson.NULL;
    if (asTable) {
      FormatOption.print(true, sources.items(), StatusCommand::cells);
      Output.lines(summary(status, !sources.items().isEmpty()));
    } else {
      var members = new LinkedHashMap<>(status.members());
      members.put("sources", sources);
      Output.line(Json.write(Maps.transformValues(members, RawJson::bytes)));
    }
    if (!healthy) {
      return Exit.FAILED;
    }
    boolean held =
        status.get("deliveries").items().stream()
            .anyMatch(delivery -> delivery.get("state").text().equals("held"));
    return held || status.get("openDeadLetters").count() > 0 ? Exit.NEEDS_ATTENTION : Exit.DONE;
  }

  private static void cells(RawJson source, Table table) {
    table.put("source", source.get("source"));
    source.get("counts").members().forEach(table::put);
    table.put("lastIngestedAt", source.get("lastIngestedAt"));
  }

  private static String describe(RawJson delivery) {
    var lag = delivery.get("lag");
    var seconds = delivery.get("secondsToDrain");
    return "%s is %s, lag %s%s"
        .formatted(
            delivery.get("name").text(),
            delivery.get("state").text(),
            lag.isNull() ? "unknown" : Counts.number(lag.count()),
            seconds.isNull() || seconds.count() == 0
                ? ""
                : ", " + Counts.number(seconds.count()) + " s to drain");
  }

  private static List<String> summary(RawJson status, boolean underTable) {
    var servers = new ArrayList<String>();
    status
        .get("dependencies")
        .members()
        .forEach((name, state) -> servers.add(name + " " + state.text()));
    long open = status.get("openDeadLetters").count();
    var lag = status.get("lag");
    var lines = new ArrayList<String>();
    if (underTable) {
      lines.add("");
    }
    lines.add("Records:       " + Counts.of(status.get("counts")).describe());
    lines.add("Backlog:       " + (lag.isNull() ? "unknown" : Counts.number(lag.count())));
    lines.add(
        "Dead letters:  " + Counts.number(open) + " open" + (open > 0 ? " (weir dlq list)" : ""));
    for (var delivery : status.get("deliveries").items()) {
      lines.add("Delivery:      " + Terminal.plain(describe(delivery)));
    }
    lines.add("Servers:       " + Terminal.plain(String.join(", ", servers)));
    return lines;
  }
}
