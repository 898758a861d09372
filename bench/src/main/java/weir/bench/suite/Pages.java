package weir.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static weir.bench.measure.Goal.S7;
import static weir.bench.measure.Goal.S8;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Target.atLeast;
import static weir.bench.measure.Target.atMost;
import static weir.bench.suite.Queries.PAGE;
import static weir.bench.suite.Queries.SOURCE;

import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.measure.Check;
import weir.bench.measure.Side;
import weir.bench.rig.Http;
import weir.bench.rig.Lab;
import weir.bench.rig.Shape;
import weir.bench.rig.Weir;
import weir.bench.rig.Wrk;
import weir.bench.rig.Wrk.Result;

/// S7, and the cached page of S8, on a Weir whose one source holds `records`.
record Pages(Lab lab, String store, Weir weir, int records) {
  private static final String ROUTE = "/api/query/records?source=";
  private static final int STATED_SOURCES = 10_000;
  private static final int LONGEST_PAGE = 1_000;

  /// A request, with the reply that it was found to have.
  private record Page(Http server, Wrk load) {}

  void uncached(Weir smaller) throws Exception {
    int sources = lab.plan().pick(100, STATED_SOURCES, STATED_SOURCES);
    int spread = sources * 2;
    weir.load(
        spread, 20, "stored", n -> Weir.envelope("many-" + n % sources, Shape.SENSOR.json(n)));
    int tenth = (records + spread) / 10;
    smaller.store(SOURCE, tenth);

    var http = weir.http();
    var firstPage = page(http, ROUTE + SOURCE, records - 1, 1, false);
    var smallerPage = page(smaller.http(), ROUTE + SOURCE, tenth - 1, 1, false);
    var where = "&where=" + encode("deviceId = \"" + Shape.device(records - 1) + "\"");
    for (var page : List.of(firstPage, smallerPage)) {
      page.load().run(page.server(), 4, lab.plan().pick(1, 6, 30));
    }
    var first = side("The first page of one source", firstPage, 1);
    var less = side("The same with a tenth of the data", smallerPage, 1);
    var deep = side("", page(http, lastPage(), PAGE - 1, 1, false), 1);
    var indexed =
        side("", page(http, ROUTE + SOURCE + where, records - 1, Shape.DEVICES, false), 1);
    var merged = side("", page(http, ROUTE + "many-*", spread - 1, 1, false), 1);
    lab.plan().interleave(List.of(first, less, deep, indexed, merged));

    add("at depth " + count(records - PAGE, Queries.STATED_DEPTH), deep, first, 1.2);
    add("among " + count(records + spread) + " records", first, less, 1.3);
    add("with an indexed `where`", indexed, first, 1.3);
    add("over " + count(sources, STATED_SOURCES) + " sources", merged, first, 3);
  }

  void cached() throws Exception {
    var ours = side("", page(weir.http(), ROUTE + SOURCE, records - 1, 1, true), 16);
    var theirs = side("Uncached", page(weir.http(), ROUTE + SOURCE, records - 1, 1, false), 16);
    lab.plan().interleave(List.of(ours, theirs));
    lab.report()
        .add(
            S8,
            "A cached page, 16 connections, " + store,
            "pages/s",
            ours.sample(Result::rate),
            theirs.sample(Result::rate),
            atLeast(5));
  }

  /// Walks down to the oldest page, checking the order on the way.
  private String lastPage() throws Exception {
    var cursor = "";
    for (int left = records; left > PAGE; ) {
      int limit = Math.min(LONGEST_PAGE, left - PAGE);
      var page = weir.http().get(ROUTE + SOURCE + "&limit=" + limit + cursor);
      verify(page, left - 1, 1, limit);
      cursor = "&cursor=" + encode(page.required("nextCursor").asString());
      left -= limit;
    }
    return ROUTE + SOURCE + cursor;
  }

  /// The page must hold record `newest`, and then every `step`th older one.
  private Page page(Http server, String path, int newest, int step, boolean cached)
      throws Exception {
    var reply = lab.path("reply.json");
    try (var body = server.open(path)) {
      Files.copy(body, reply);
    }
    var page = JsonMapper.shared().readTree(reply);
    verify(page, newest, step, PAGE);
    page.required("records").forEach(record -> Shape.SENSOR.verify(record.required("payload")));
    if (cached) {
      server.fillCache(path);
    }
    return new Page(server, Wrk.getting(lab, path, reply, cached));
  }

  private static void verify(JsonNode page, int newest, int step, int limit) {
    Check.equal(
        "A page's records",
        page.required("records").valueStream().map(r -> r.at("/payload/n").intValue()).toList(),
        IntStream.iterate(newest, n -> n >= 0, n -> n - step).limit(limit).boxed().toList());
  }

  private Side<Result> side(String name, Page page, int connections) {
    int seconds = lab.plan().pick(1, 1, 5);
    return new Side<>(name, _ -> page.load().run(page.server(), connections, seconds));
  }

  private void add(String what, Side<Result> ours, Side<Result> theirs, double bound)
      throws Exception {
    lab.report()
        .add(
            S7,
            "An uncached page " + what + ", " + store,
            "median ms",
            ours.sample(Result::medianMillis),
            theirs.sample(Result::medianMillis),
            atMost(bound));
  }

  private static String encode(String parameter) {
    return URLEncoder.encode(parameter, UTF_8);
  }
}
