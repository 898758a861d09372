package weir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.format.TextFiles;
import weir.value.Bytes;
import weir.value.Json;

@Command(
    name = "try",
    description = {
      "Show records before and after the rules of a pipeline file, and change nothing.",
      "Exits 3 if any would be a dead letter."
    },
    footer = {
      "",
      "Examples:",
      "  weir try pipeline.yaml --source orders",
      "  weir try pipeline.yaml --source orders --input sample.csv --limit 500"
    })
final class TryCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The pipeline file.")
  Path path = Path.of("");

  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      required = true,
      description = "Whose rules to run.")
  String source = "";

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description =
          "Records as JSON, NDJSON or CSV, or - for stdin. Default: the source's recent raw records.")
  @Nullable String input;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many records to try, at most 1000. Default: 20.")
  int limit = 20;

  @Mixin InputFiles files = new InputFiles();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    boolean asTable = format.isTable();
    var file = new PipelineFile(path);
    var order =
        Json.object(
            "source",
            source,
            "pipeline",
            TextFiles.decode(file.bytes()),
            "limit",
            limit,
            "records",
            input == null ? null : firstRecords(input));
    RawJson reply;
    try {
      reply = client.post(new Route("/api/pipeline/try"), Json.write(order));
    } catch (Problem problem) {
      throw file.located(problem);
    }
    var results = reply.get("results").items();
    if (asTable) {
      results.forEach(TryCommand::print);
    } else {
      Output.lines(results);
    }
    var counts = reply.get("counts");
    Terminal.tell(
        results.isEmpty()
            ? "No records to try. Give some with --input."
            : "Tried %d: %s would be stored, %s filtered, %s dead letters."
                .formatted(
                    results.size(),
                    counts.get("stored"),
                    counts.get("filtered"),
                    counts.get("deadLettered")));
    return counts.get("deadLettered").count() > 0 ? Exit.NEEDS_ATTENTION : Exit.DONE;
  }

  private List<Bytes> firstRecords(String name) throws IOException {
    var records = new ArrayList<Bytes>();
    files
        .check(name)
        .forEach(payload -> {
          if (records.size() < limit) {
            records.add(Bytes.of(payload.toArray().clone()));
          }
        });
    return records;
  }

  private static void print(RawJson result) {
    var outcome =
        switch (result.get("fate").text()) {
          case "stored" -> "after   " + result.get("after");
          case "filtered" -> "filtered by " + result.get("step").text();
          default ->
              "dead letter (" + result.get("code").text() + "): " + result.get("error").text();
        };
    Output.lines(
        List.of(Terminal.plain("before  " + result.get("before")), Terminal.plain(outcome), ""));
  }
}
