package weir.bench.suite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingDouble;
import static java.util.stream.Collectors.toMap;
import static weir.bench.measure.Goal.S8;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Side.sampleOf;
import static weir.bench.measure.Target.atLeast;
import static weir.bench.measure.Target.atMost;
import static weir.bench.suite.Queries.SOURCE;

import java.io.OutputStream;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.baseline.DirectStore;
import weir.bench.baseline.DirectStore.Total;
import weir.bench.measure.Check;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Http;
import weir.bench.rig.Lab;
import weir.bench.rig.Shape;

/// The parts of S8 that read a whole source.
record Scans(Lab lab, String store, Http weir, DirectStore direct, int records) {
  void aggregate() throws Exception {
    var truth =
        IntStream.range(0, records)
            .mapToObj(Shape.SENSOR::tree)
            .collect(
                groupingBy(
                    record -> record.required("site").asString(),
                    summarizingDouble(record -> record.required("temp").doubleValue())));
    var ours = new Side<>("Weir", _ -> time(this::totals, truth));
    var theirs = new Side<>("Written by hand", _ -> time(() -> direct.aggregate(SOURCE), truth));
    lab.plan().interleave(List.of(ours, theirs));
    var work = "Count and mean by site of " + count(records) + " records, " + store;
    lab.report().add(S8, work, "ms", sampleOf(ours), sampleOf(theirs), atMost(1.2));
  }

  private Map<String, Total> totals() throws Exception {
    return weir.get(
            "/api/query/aggregate?groupBy=site&metric=count&metric=avg:temp&source=" + SOURCE)
        .required("rows")
        .valueStream()
        .collect(
            toMap(
                row -> row.required("site").asString(),
                row ->
                    new Total(
                        row.required("count").longValue(),
                        row.required("avg_temp").doubleValue())));
  }

  private static double time(
      Callable<Map<String, Total>> query, Map<String, DoubleSummaryStatistics> truth)
      throws Exception {
    var watch = Stopwatch.start();
    var totals = query.call();
    double millis = watch.millis();
    Check.equal("Groups", totals.keySet(), truth.keySet());
    truth.forEach((site, wanted) -> {
      var found = requireNonNull(totals.get(site));
      Check.that(
          found.count() == wanted.getCount()
              && Math.abs(found.meanTemp() - wanted.getAverage()) < 1e-6,
          site + " has " + found + ", not " + wanted);
    });
    return millis;
  }

  /// Parsing would slow a timed export down, so one is read closely and the rest must equal it.
  void export() throws Exception {
    long checksum;
    try (var body = openExport();
        var lines = JsonMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(body)) {
      int n = 0;
      for (; lines.hasNext(); n++) {
        Check.equal("An exported record", lines.next().requiredAt("/payload/n").intValue(), n);
      }
      Check.equal("Records exported", n, records);
      checksum = body.getChecksum().getValue();
    }
    var ours = new Side<>("Weir", _ -> exportRate(checksum));
    var theirs = new Side<>("The driver's bare scan", _ -> scanRate());
    lab.plan().interleave(List.of(ours, theirs));
    var work = "Export " + count(records) + " records as NDJSON, " + store;
    lab.report().add(S8, work, "records/s", sampleOf(ours), sampleOf(theirs), atLeast(0.7));
  }

  private double exportRate(long checksum) throws Exception {
    var watch = Stopwatch.start();
    try (var body = openExport()) {
      body.transferTo(OutputStream.nullOutputStream());
      Check.equal("The export's checksum", body.getChecksum().getValue(), checksum);
    }
    return records / watch.seconds();
  }

  private double scanRate() throws Exception {
    var watch = Stopwatch.start();
    Check.equal("Records scanned", direct.scan(SOURCE), records);
    return records / watch.seconds();
  }

  private CheckedInputStream openExport() throws Exception {
    return new CheckedInputStream(
        weir.open("/api/query/export?order=asc&source=" + SOURCE), new CRC32C());
  }
}
