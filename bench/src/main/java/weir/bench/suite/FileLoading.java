package weir.bench.suite;

import static weir.bench.measure.Goal.S5;
import static weir.bench.measure.Goal.S6;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Side.sampleOf;
import static weir.bench.measure.Target.atLeast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.baseline.SqliteLoop;
import weir.bench.measure.Check;
import weir.bench.measure.Goal;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.measure.Target;
import weir.bench.rig.Lab;
import weir.bench.rig.RecordsFile;
import weir.bench.rig.Shape;
import weir.bench.rig.Weir;

/// S5 and S6: `weir ingest` into an embedded Weir, from the command's start until it has settled.
final class FileLoading {
  private static final int STATED = 1_000_000;
  private static final String RULES =
      """
      sources:
        ruled-*:
          steps:
            - rename: {temp: celsius}
            - cast: {at: timestamp}
            - set:
                fahrenheit: $round(celsius * 1.8 + 32, 1)
            - drop-if: status = "test"
            - mask: [operatorEmail]
      """;

  private final Lab lab;
  private final Weir weir;
  private final SqliteLoop indexed;
  private int sources;

  FileLoading(Lab lab) throws Exception {
    this.lab = lab;
    weir = Weir.serve(lab, "--pipeline", lab.file("pipeline.yaml", RULES));
    indexed = lab.own(new SqliteLoop(lab.path("indexed.db"), true));
  }

  void run() throws Exception {
    sensors(lab.plan().pick(2_000, STATED, STATED));
    if (!lab.plan().wants(S5)) {
      return;
    }
    int bytes = lab.plan().pick(200_000, 50_000_000, 500_000_000);
    for (var shape : List.of(Shape.NARROW, Shape.WIDE, Shape.NESTED, Shape.LARGE)) {
      var file = RecordsFile.ndjson(lab, shape, Math.min(STATED, shape.countIn(bytes)));
      compare(shape + " as NDJSON", file, unchanged(shape, file));
    }
    for (var sample : lab.plan().samples()) {
      var file = RecordsFile.repeating(lab, sample, bytes);
      compare(sample.getFileName() + " repeated", file, _ -> {});
    }
  }

  private void sensors(int count) throws Exception {
    var file = RecordsFile.ndjson(lab, Shape.SENSOR, count);
    long tests = IntStream.range(0, count).filter(Shape::isTest).count();
    var ndjson = ingest("No rules", "plain", file, 0, unchanged(Shape.SENSOR, file));
    var ruled = ingest("Rules", "ruled", file, tests, newest -> verifyRules(newest, count - 1));
    var sides = new ArrayList<>(List.of(ndjson));
    var work = "Ingest " + count(count, STATED) + " records, " + Shape.SENSOR;
    if (lab.plan().wants(S6)) {
      sides.add(ruled);
    }
    if (lab.plan().wants(S5)) {
      var table = RecordsFile.csv(lab, Shape.SENSOR, count);
      var csv = ingest("CSV", "plain", table, 0, unchanged(Shape.SENSOR, table));
      var loop = loop(file);
      var heap = lab.own(new SqliteLoop(lab.path("heap.db"), false));
      var floor = new Side<>("The same with no index", _ -> heap.insert(source("plain"), file));
      sides.addAll(List.of(csv, loop, floor));
      lab.plan().interleave(sides);
      add(S5, work + " as NDJSON", ndjson, loop, atLeast(0.5));
      add(S5, work + " as NDJSON", ndjson, floor, Target.NONE);
      add(S5, work + " as CSV", csv, loop, atLeast(0.5));
    } else {
      lab.plan().interleave(sides);
    }
    if (lab.plan().wants(S6)) {
      add(S6, work + " through five steps", ruled, ndjson, atLeast(0.6));
    }
  }

  private void compare(String what, RecordsFile file, Consumer<JsonNode> verify) throws Exception {
    var ours = ingest("Weir", "plain", file, 0, verify);
    var theirs = loop(file);
    lab.plan().interleave(List.of(ours, theirs));
    var work = "Ingest " + count(file.count(), STATED) + " records, " + what;
    add(S5, work, ours, theirs, atLeast(0.5));
  }

  private Side<Double> loop(RecordsFile file) {
    return new Side<>("SQLite insert loop", _ -> indexed.insert(source("plain"), file));
  }

  private Side<Double> ingest(
      String name, String kind, RecordsFile file, long filtered, Consumer<JsonNode> verifyNewest) {
    return new Side<>(
        name,
        _ -> {
          var source = source(kind);
          var watch = Stopwatch.start();
          var output = weir.command("ingest", source, file.path()).run();
          var page = weir.http().get("/api/query/records?limit=1&source=" + source);
          double rate = file.count() / watch.seconds();
          var counts = JsonMapper.shared().readTree(output.lines().toList().getLast());
          Check.equal("Stored", counts.required("stored").longValue(), file.count() - filtered);
          Check.equal("Filtered", counts.required("filtered").longValue(), filtered);
          verifyNewest.accept(page.requiredAt("/records/0/payload"));
          return rate;
        });
  }

  private static Consumer<JsonNode> unchanged(Shape shape, RecordsFile file) {
    return newest -> Check.equal("The newest record", newest, shape.tree(file.count() - 1));
  }

  private static void verifyRules(JsonNode newest, int n) {
    double fahrenheit = Shape.SENSOR.tree(n).required("temp").doubleValue() * 1.8 + 32;
    Check.that(
        newest.required("n").intValue() == n
            && Math.abs(newest.required("fahrenheit").doubleValue() - fahrenheit) < 0.06
            && newest.required("at").asString().endsWith(".000000Z")
            && newest.required("operatorEmail").asString().equals("***"),
        "The rules made " + newest);
  }

  // Names rise, so that on every side new rows go to the end of the table.
  private String source(String kind) {
    return "%s-%04d".formatted(kind, ++sources);
  }

  private void add(Goal goal, String work, Side<Double> ours, Side<Double> theirs, Target target)
      throws Exception {
    lab.report().add(goal, work, "records/s", sampleOf(ours), sampleOf(theirs), target);
  }
}
