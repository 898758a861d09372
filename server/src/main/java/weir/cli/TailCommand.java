package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.value.Bytes;

@Command(
    name = "tail",
    description = {
      "Print records as they are stored, until Ctrl-C.",
      "After a lost connection it goes on where it stopped."
    },
    footer = {
      "",
      "Examples:",
      "  weir tail 'sensor-*' --where 'celsius > 30'",
      "  weir tail orders --limit 1 | jq .payload"
    })
final class TailCommand implements Callable<Integer> {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  @Parameters(paramLabel = "SOURCE", description = "Names or patterns. Default: every source.")
  List<String> sources = List.of();

  @Option(names = "--where", paramLabel = "CONDITION", description = Filter.WHERE)
  @Nullable String where;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stop after this many. Default: never.")
  long left = Long.MAX_VALUE;

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  private @Nullable String lastId;
  private boolean connected;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (left < 1) {
      throw Problem.badParameter("limit", "--limit is 1 or more.");
    }
    boolean asTable = format.isTable();
    var route = new Route("/api/query/tail").with("source", sources).with("where", where);
    while (true) {
      try {
        follow(route, asTable);
      } catch (IOException | Problem failure) {
        boolean passing =
            !(failure instanceof Problem problem)
                || problem.status() == 429
                || problem.status() >= 500;
        if (lastId == null || !passing) {
          throw failure;
        }
      }
      if (left == 0) {
        return Exit.DONE;
      }
      if (connected) {
        Terminal.tell("The connection is lost. Trying again.");
        connected = false;
      }
      Thread.sleep(PAUSE);
    }
  }

  /// An event counts only once its blank line has come, so a broken one is sent again whole.
  private void follow(Route route, boolean asTable) throws IOException {
    var headers = lastId == null ? Map.<String, String>of() : Map.of("Last-Event-ID", lastId);
    try (var in =
        new BufferedReader(new InputStreamReader(client.stream("GET", route, headers), UTF_8))) {
      var event = new HashMap<String, String>();
      for (String line; left > 0 && (line = in.readLine()) != null; ) {
        int colon = line.indexOf(": ");
        if (colon > 0) {
          event.put(line.substring(0, colon), line.substring(colon + 2));
        } else if (line.isEmpty()) {
          take(event, asTable);
          event.clear();
        }
      }
    }
  }

  private void take(Map<String, String> event, boolean asTable) {
    if (!connected) {
      Terminal.tell("Waiting for records.");
      connected = true;
    }
    lastId = event.getOrDefault("id", lastId);
    var data = event.get("data");
    if (data != null && "gap".equals(event.get("event"))) {
      long lost = RawJson.of(Bytes.utf8(data)).get("lost").count();
      Terminal.tell(
          "Up to " + Counts.number(lost) + " records left the log before they could be shown.");
    } else if (data != null) {
      Output.line(asTable ? brief(RawJson.of(Bytes.utf8(data))) : data);
      left--;
    }
  }

  private static String brief(RawJson record) {
    return Terminal.plain(
        String.join(
            "  ",
            record.get("ingestedAt").text(),
            record.get("source").text(),
            record.get("payload").text()));
  }
}
