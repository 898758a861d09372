package weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/// Runs the client commands against a scratch Weir, so that the JVMs at both ends can record what
/// they load into their ahead-of-time caches. The launcher starts it with a URL and a folder.
public final class Training {
  private Training() {}

  public static void main(String[] args) throws IOException {
    var folder = Path.of(args[1]);
    var csv =
        Files.writeString(
            folder.resolve("sample.csv"),
            "room,celsius,open\n" + "hall,20.5,true\n".repeat(20_000));
    var json =
        Files.writeString(
            folder.resolve("sample.ndjson"),
            "{\"room\":\"hall\",\"at\":{\"floor\":1},\"tags\":[\"a\\n\"]}\n".repeat(20_000) + "{}");
    var rules =
        Files.writeString(
            folder.resolve("pipeline.yaml"), "sources: {ruled: {steps: [{require: room}]}}");
    String[][] commands = {
      {"ingest", "sample", csv.toString(), json.toString()},
      {"ingest", "sample", csv.toString()},
      {"query", "sample", "--from", "-1h"},
      {"query", "sample", "--all"},
      {"latest", "sample"},
      {"latest", "absent"},
      {"aggregate", "sample", "--group-by", "room", "--interval", "1h", "--metric", "avg:celsius"},
      {"fields", "sample"},
      {"try", rules.toString(), "--source", "sample"},
      {"apply", rules.toString()},
      {"dlq", "list"},
      {"dlq", "groups"},
      {"dlq", "replay", "--all", "--dry-run"},
      {"delivery", "list"},
      {"delete", "sample", "--all", "--dry-run"},
      {"keys", "list"},
      {"backup", folder.resolve("backup.tar.gz").toString(), "--replace"},
      {"--version"},
      {"status"},
      {"status", "--help"}
    };
    for (var columns : new String[] {"0", "100"}) {
      System.setProperty("weir.stdout.columns", columns);
      System.setProperty("weir.stderr.columns", columns);
      for (var command : commands) {
        Main.run(Map.of("WEIR_URL", args[0], "WEIR_RETRY_FOR", "10s"), command);
      }
    }
    System.exit(Exit.DONE);
  }
}
