package weir.cli;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;
import weir.format.RecordFile;
import weir.record.Names;
import weir.settings.Units;
import weir.value.Json;

@Command(
    name = "ingest",
    description = {
      "Send JSON, NDJSON or CSV files, and wait until their records settle.",
      "Files may be gzipped and of any size. All are checked before any is sent.",
      "Exits 3 if some records became dead letters."
    },
    footer = {
      "",
      "Examples:",
      "  weir ingest penguins penguins.json",
      "  weir ingest sales 2026-*.csv.gz --decimal comma",
      "  jq -c '.features[]' feed.json | weir ingest quakes -"
    })
final class IngestCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "SOURCE", description = "The source. It need not exist.")
  String source = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Sent in this order. - is stdin.")
  List<String> names = List.of();

  @Option(
      names = "--batch",
      paramLabel = "NAME",
      description =
          "Labels the records. The same name and files again resume without duplicates."
              + " Default: a new name.")
  @Nullable String batch;

  @Option(
      names = "--retry-for",
      paramLabel = "DURATION",
      description = "How long to keep trying while Weir is busy or away. Default: 5m.")
  String retryFor = "5m";

  @Mixin InputFiles input = new InputFiles();
  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  private volatile boolean settled;

  @Override
  public Integer call() throws IOException {
    boolean forPeople = format.isTable();
    var name = Names.batch(batch == null ? newBatchName() : batch);
    var upload = new Upload(client, retries(), Names.source(source), name);
    var files = new ArrayList<RecordFile>();
    for (var each : names) {
      files.add(input.check(each));
    }
    long records = files.stream().mapToLong(RecordFile::count).sum();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> sayHowToResume(upload, name)));
    try (var progress = new Progress(records)) {
      Chunks.send(files, upload, progress);
      progress.say("settling");
      var counts = upload.awaitSettled();
      settled = true;
      progress.close();
      report(forPeople, name, records, counts);
      return counts.deadLettered() > 0 ? Exit.NEEDS_ATTENTION : Exit.DONE;
    }
  }

  private Retries retries() {
    try {
      return new Retries(Units.duration(retryFor));
    } catch (IllegalArgumentException _) {
      throw Problem.badParameter("retry-for", "--retry-for is a duration such as 30s or 5m.");
    }
  }

  private void sayHowToResume(Upload upload, String name) {
    if (!settled && upload.isResumable()) {
      System.err.print(Terminal.errWidth() > 0 ? "\n" : "");
      Terminal.tell(
          "To resume without duplicates, run the same command on the same input with --batch "
              + forShell(name));
    }
  }

  private void report(boolean forPeople, String name, long records, Counts counts) {
    if (forPeople) {
      Output.line(Counts.number(records) + " read: " + counts.describe() + ".");
      Output.line("Batch: " + Terminal.plain(name));
    } else {
      var summary = Json.object("source", source, "batch", name, "records", records);
      summary.put("stored", counts.stored());
      summary.put("duplicate", counts.duplicate());
      summary.put("filtered", counts.filtered());
      summary.put("deadLettered", counts.deadLettered());
      Output.line(Json.write(summary));
    }
    if (counts.duplicate() > 0) {
      Terminal.tell(
          "The duplicates are records that this batch sent more than once, on a resume or a retry."
              + " None was stored twice.");
    }
    if (counts.deadLettered() > 0) {
      Terminal.tell("To see why: weir dlq list --source " + forShell(source));
    }
  }

  private static String newBatchName() {
    var time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replaceAll("[-:]", "");
    return time + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  private static String forShell(String word) {
    return word.matches("[\\w.-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
