package weir.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static weir.bench.measure.Goal.SWEEP;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Side.sampleOf;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import weir.bench.measure.Check;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.measure.Target;
import weir.bench.rig.Browser;
import weir.bench.rig.Lab;
import weir.bench.rig.Servers;
import weir.bench.rig.Shape;
import weir.bench.rig.SlowApi;
import weir.bench.rig.Weir;

/// Times the routes, commands and console pages on a full Weir beside a nearly empty one, to show
/// what grows with the data.
final class Sweep {
  private static final String SOURCE = "shop";

  /// One thing that a user does.
  private interface Use {
    String on(Site site) throws Exception;
  }

  /// A Weir, with one of its records and one of its dead letters.
  private record Site(Weir weir, String recordId, String letterId) {
    String fill(String text) {
      return text.replace("RECORD", recordId).replace("LETTER", letterId);
    }
  }

  private final Lab lab;
  private final String store;
  private final Path pipeline;
  private final Site small;
  private final Site large;

  private Sweep(Lab lab, String store, Path pipeline, Weir small, Weir large, int records)
      throws Exception {
    int scale = lab.plan().pick(1, 100, 100);
    this.lab = lab;
    this.store = store + ", " + count(records) + " records";
    this.pipeline = pipeline;
    this.small = fill(small, 1_000, 100, 800);
    this.large = fill(large, records, 100 * scale, 800 * scale);
  }

  static void run(Lab lab) throws Exception {
    var pipeline = lab.file("pipeline.yaml", lab.own(new SlowApi(Duration.ZERO)).pipeline(4, 500));
    var plan = lab.plan();
    try (var part = lab.annex("sqlite")) {
      var small = Weir.serve(part, "--pipeline", pipeline);
      var large = Weir.serve(part, "--pipeline", pipeline);
      new Sweep(part, "SQLite", pipeline, small, large, plan.pick(2_000, 200_000, 1_000_000)).run();
    }
    var servers = Servers.start(lab, "redis", "postgres", "mongodb");
    var small = Queries.serve(lab, servers, pipeline, servers.newMongodb());
    var large = Queries.serve(lab, servers, pipeline, servers.newMongodb());
    new Sweep(
            lab, servers.mongodbName(), pipeline, small, large, plan.pick(2_000, 20_000, 1_000_000))
        .run();
  }

  private static Site fill(Weir weir, int records, int sources, int deadLetters) throws Exception {
    weir.load(sources, 1_000, "stored", n -> Weir.envelope("till-" + n, Shape.NARROW.json(n)));
    weir.load(deadLetters, 5_000, "deadLettered", _ -> Weir.envelope("broken", "{\"sku\":null}"));
    weir.load(records, 2_000, "stored", n -> Weir.envelope(SOURCE, Shape.NESTED.json(n)));
    var http = weir.http();
    return new Site(
        weir,
        http.get("/api/query/records?source=" + SOURCE)
            .requiredAt("/records/0/recordId")
            .asString(),
        http.get("/api/dead-letters").requiredAt("/deadLetters/0/id").asString());
  }

  private void run() throws Exception {
    reads();
    changes();
    commands();
    try (var browser = new Browser()) {
      pages(browser);
    }
  }

  private void reads() throws Exception {
    get("/health/ready", "dependencies");
    get("/metrics", "weir_records_total");
    get("/openapi.json", "paths");
    get("/api/status", "counts");
    get("/api/ingestion/latest/shop", "RECORD");
    get("/api/query/records", "RECORD");
    get("/api/query/records?source=shop&limit=1000", "RECORD");
    get("/api/query/records?source=till-*&order=asc", "till-0");
    get("/api/query/records?source=shop&where=n=0", "\"n\":0");
    get("/api/query/records?where=n=7", "\"n\":7");
    get("/api/query/records/RECORD", "payload");
    get("/api/query/sources", "till-99");
    get("/api/query/sources/shop", "counts");
    get("/api/query/sources/shop/fields", "order.customer.name");
    get("/api/query/aggregate?source=shop&metric=max:n&interval=1h&time=at", "max_n");
    get("/api/query/aggregate?source=till-*&metric=avg:value", "avg_value");
    get("/api/query/export?source=shop&format=csv", "RECORD");
    get("/api/dead-letters", "LETTER");
    get("/api/dead-letters?source=broken&state=discarded", "[]");
    get("/api/dead-letters/groups", "empty_record");
    get("/api/dead-letters/LETTER", "empty_record");
    get("/api/deliveries", "running");
    get("/api/pipeline", "orders");
    get("/api/pipeline/versions", "appliedAt");
  }

  private void changes() throws Exception {
    post("/api/pipeline/try", "{\"source\":\"shop\"}", "results");
    post("/api/dead-letters/replay", "{\"all\":true,\"dryRun\":true}", "wouldResolve");
    post("/api/deletions", "{\"source\":\"shop\",\"where\":\"n < 5\",\"dryRun\":true}", "5");
    post("/api/deletions", "{\"source\":\"till-1\",\"all\":true}", "deleted");
    post("/api/ingestion/sources/till-2?wait=true", "{\"n\":1}", "accepted");
    post("/api/deliveries/api/resume", "{}", "api");
  }

  private void commands() throws Exception {
    command("query shop", "RECORD");
    command("latest shop", "RECORD");
    command("fields shop", "deviceId");
    command("aggregate shop --metric max:n", "max_n");
    command("dlq list", "LETTER");
    command("dlq groups", "empty_record");
    command("dlq show LETTER", "empty_record");
    command("delivery list", "running");
    command("delete shop --all --dry-run", "0");
    command("try PIPELINE --source shop", "deviceId");
    command("apply PIPELINE", "ersion");
  }

  private void pages(Browser browser) throws Exception {
    page(browser, "/", "Overview");
    page(browser, "/sources", "shop");
    page(browser, "/sources/shop", "deviceId");
    page(browser, "/sources/shop/fields", "deviceId");
    page(browser, "/sources/shop/chart", "shop");
    page(browser, "/sources/shop/records/RECORD", "deviceId");
    page(browser, "/dead-letters", "empty_record");
    page(browser, "/dead-letters/list", "broken");
    page(browser, "/dead-letters/LETTER", "empty_record");
    page(browser, "/pipeline", "Pipeline");
    page(browser, "/deliveries", "api");
    browser.leave();
  }

  private void get(String path, String wanted) throws Exception {
    time(
        "GET " + path,
        wanted,
        site -> {
          try (var reply = site.weir.http().open(site.fill(path))) {
            return new String(reply.readAllBytes(), UTF_8);
          }
        });
  }

  private void post(String path, String body, String wanted) throws Exception {
    time("POST " + path + " " + body, wanted, site -> site.weir.http().post(path, body).toString());
  }

  private void command(String line, String wanted) throws Exception {
    time(
        "weir " + line,
        wanted,
        site -> {
          var words = Splitter.on(' ').splitToStream(site.fill(line));
          return site.weir
              .command(words.map(word -> word.equals("PIPELINE") ? pipeline : word).toArray())
              .run();
        });
  }

  private void page(Browser browser, String path, String wanted) throws Exception {
    time("Console " + path, wanted, site -> browser.open(site.weir.http(), site.fill(path)));
  }

  private void time(String what, String wanted, Use use) throws Exception {
    var full = side("", large, what, wanted, use);
    var empty = side("A small Weir", small, what, wanted, use);
    try {
      lab.plan().interleave(List.of(full, empty));
    } catch (IllegalStateException | IOException wrong) {
      lab.report().failed(List.of(SWEEP), wrong);
      return;
    }
    lab.report()
        .add(SWEEP, "`" + what + "`, " + store, "ms", sampleOf(full), sampleOf(empty), Target.NONE);
  }

  private static Side<Double> side(String name, Site site, String what, String wanted, Use use) {
    return new Side<>(
        name,
        _ -> {
          var watch = Stopwatch.start();
          var answer = use.on(site);
          double millis = watch.millis();
          Check.that(
              answer.contains(site.fill(wanted)),
              "%s lacks %s: %.300s".formatted(what, wanted, answer));
          return millis;
        });
  }
}
