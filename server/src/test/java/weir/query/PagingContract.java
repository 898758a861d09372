package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.column;
import static weir.query.Site.lines;
import static weir.query.Site.path;
import static weir.query.Site.tree;
import static weir.testing.Eventually.eventually;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

interface PagingContract {
  Site site();

  /// Follows the cursors to the end, and runs `between` after each page.
  private List<JsonNode> walk(Runnable between, String... parameters) {
    var records = new ArrayList<JsonNode>();
    for (var cursor = ""; cursor != null; between.run()) {
      var page =
          site()
              .json(
                  "records",
                  Stream.concat(Stream.of(parameters), Stream.of("cursor=" + cursor))
                      .toArray(String[]::new));
      page.get("records").forEach(records::add);
      cursor = page.get("nextCursor").stringValue(null);
    }
    return records;
  }

  @Test
  default void recordsThatShareOneTimeAppearOnceEachInEitherOrder() {
    var body =
        lines(
            60,
            "{\"source\":\"tie-a\",\"payload\":{\"n\":%1$d}}\n{\"source\":\"tie-b\",\"payload\":{\"n\":%1$d}}");
    var reply = site().worker().api().post("/api/ingestion?wait=true", body).expect(200);
    var sent = reply.get("recordIds").valueStream().map(JsonNode::asString).toList();

    var rising = walk(() -> {}, "source=tie-*", "order=asc");
    var falling = walk(() -> {}, "source=tie-a", "source=tie-b", "source=tie-*");

    assertThat(new HashSet<>(column(rising, "ingestedAt"))).hasSize(1);
    assertThat(column(rising, "recordId")).hasSize(120).isEqualTo(sent);
    assertThat(column(falling, "recordId")).isEqualTo(sent.reversed());
    assertThat(site().ids("source=tie-*")).hasSize(50);
  }

  @Test
  default void aWalkIsNotDisturbedByNewRecords() {
    var sent = site().ingest("growing", lines(10, "{\"n\":%d}"));

    var seen =
        walk(() -> site().ingest("growing", "{\"n\":-1}"), "source=growing", "limit=4", "from=-1h");

    assertThat(column(seen, "recordId")).isEqualTo(sent.reversed());
  }

  @Test
  default void pagesOfLargeRecordsAreShorterAndStillComplete() {
    var source = "source=" + site().largeSource();

    var pages = new AtomicInteger();

    var seen = walk(pages::incrementAndGet, source, "limit=1000");

    assertThat(pages).hasValueGreaterThan(1);
    assertThat(column(seen, "recordId")).hasSize(Site.LARGE_RECORDS).doesNotHaveDuplicates();
  }

  @Test
  default void oddNamesAndLongNumbersComeBackAsTheyWent() {
    var payload =
        "{\"a.b\":1,\"$x\":2,\"\":3,\"d\":{\"$date\":5},\"big\":9007199254740993,\"fine\":0.1234567890123456789,\"s\":\"é😀\\u0000\"}";
    var id = site().ingest("odd \"names\" é", payload).getFirst();
    var source = "source=odd \"names\" é";

    assertThat(site().json("records", source).at("/records/0/payload")).isEqualTo(tree(payload));
    assertThat(site().json("export", source).get("payload")).isEqualTo(tree(payload));
    assertThat(site().json("records/" + id).get("payload")).isEqualTo(tree(payload));
    assertThat(site().ids(source, "where=`a.b` = 1")).containsExactly(id);
    assertThat(site().ids(source, "where=a.b = 1")).isEmpty();
  }

  @Test
  default void anOffsetWhosePlusWasNotEscapedStillCounts() {
    site().produce("zoned", "early", "2026-01-01T07:59:59.999Z", "{\"n\":1}");
    site().produce("zoned", "on-time", "2026-01-01T08:00:00Z", "{\"n\":2}");

    for (var bound : List.of("from", "to")) {
      var page =
          site()
              .api()
              .get("/api/query/records?source=zoned&" + bound + "=2026-01-01T10:00:00+02:00")
              .expect(200);
      assertThat(column(page.get("records"), "recordId"))
          .containsExactly(bound.equals("from") ? "on-time" : "early");
    }
  }

  @Test
  default void fromAndToGoByTheSourcesClockUnlessTimeNamesAnother() {
    var ids =
        site()
            .ingest(
                "clocked",
                "[{\"at\":\"2020-01-01 10:00\",\"due\":\"2031-01-01\"},{\"at\":1609495200000,\"due\":\"2030-01-01\"},{\"at\":\"soon\"}]");

    assertThat(site().ids("source=clocked", "from=2021-01-01")).containsExactly(ids.get(1));
    assertThat(site().ids("source=clocked", "to=2021-01-01")).containsExactly(ids.get(0));
    assertThat(site().ids("source=clocked", "from=-1h", "time=ingestedAt")).hasSize(3);
    assertThat(site().ids("source=clocked", "from=2030-06-01", "time=due"))
        .containsExactly(ids.get(0));
  }

  @Test
  default void declaredIndexesAreBuiltAndChangeNoAnswer() {
    var ids = site().ingest("indexed-a", lines(30, "{\"device\":\"d%d\"}"));

    eventually()
        .until(
            () -> site().worker().output().contains("The indexes of pipeline version 1 are ready"));

    assertThat(site().ids("source=indexed-*", "where=device in [\"d7\", \"d9\"]"))
        .containsExactly(ids.get(9), ids.get(7));
  }

  @Test
  default void aPageIsCachedUntilOneOfItsOwnSourcesChanges() {
    var first = site().ingest("cached-a", "{\"n\":1}").getFirst();
    var path = path("records", "source=cached-*");

    assertThat(site().api().get(path).header("Cache-Status")).isEqualTo("weir; fwd=miss; stored");
    site().ingest("unrelated", "{\"n\":1}");
    assertThat(site().api().get(path).header("Cache-Status")).isEqualTo("weir; hit");
    assertThat(site().api().get(path, "Cache-Control", "no-cache").header("Cache-Status"))
        .isEqualTo("weir; fwd=request");

    var second = site().ingest("cached-b", "{\"n\":2}").getFirst();
    assertThat(site().ids("source=cached-*")).containsExactly(second, first);

    site().api().post("/api/deletions", "{\"source\":\"cached-a\",\"all\":true}").expect(200);
    assertThat(site().ids("source=cached-*")).containsExactly(second);
  }

  @Test
  default void aQueryThatOverlapsSettlingCannotCacheAnOldPageAsNew() {
    // Records that never match make each query slow, so that others settle in the middle of one.
    site().ingest("raced-ballast", lines(1500, "{\"n\":%d}"));
    var slow = new String[] {"source=raced-*", "where=$exists(raced)"};
    var done = new AtomicBoolean();
    var reader =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                site().ids(slow);
              }
            },
            Thread::startVirtualThread);
    try {
      for (int round = 0; round < 6; round++) {
        var id = site().ingest("raced-" + round / 2, "{\"raced\":true}").getFirst();
        assertThat(site().ids(slow)).hasSize(round + 1).contains(id);
      }
    } finally {
      done.set(true);
    }
    reader.join();
  }

  @Test
  default void noMatchIsAnEmptyPageAndAMistakeNamesItsParameter() {
    assertThat(site().json("records", "source=never-used"))
        .isEqualTo(tree("{\"records\":[],\"nextCursor\":null}"));
    assertThat(
            site()
                .ask("records", "where=a > > 1")
                .expectProblem(400, "bad_where")
                .get("column")
                .asInt())
        .isEqualTo(5);
    for (var mistake :
        List.of("limit=1001", "order=up", "cursor=AQ", "cursor=!", "from=yesterday", "sorce=a")) {
      var problem = site().ask("records", mistake).expectProblem(400, "bad_parameter");
      assertThat(mistake).startsWith(problem.get("parameter").asString() + "=");
    }
    site().ask("records", "from=-1h", "to=-2h").expectProblem(400, "bad_parameter");
  }
}
