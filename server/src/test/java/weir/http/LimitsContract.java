package weir.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import weir.record.Counts;
import weir.record.Limits;
import weir.testing.Api;
import weir.testing.Api.Answer;
import weir.testing.Wire;

/// The limits on sizes in docs/limits.md: each at it, one past it, and far past it.
interface LimitsContract {
  int MIB = 1 << 20;
  String SOURCES = "/api/ingestion/sources/";

  /// The rules filter this source's records, which spares the test the storing of them.
  String SINK = SOURCES + "sink";

  Api api();

  @TestFactory
  default Stream<DynamicTest> aLimitOnIngestionHolds() {
    return Stream.of(
        limit(
            "bytes of a record",
            MIB,
            31 * MIB,
            "record_too_large",
            n -> api().post(SINK, record(n))),
        limit(
            "bytes of a CSV row",
            MIB,
            31 * MIB,
            "record_too_large",
            n -> api().post(SINK, "v\n" + "x".repeat(n - 8), "Content-Type", "text/csv")),
        limit(
            "levels of a record",
            64,
            500_000,
            "record_too_deep",
            n -> api().post(SINK, "{\"v\":" + "[".repeat(n - 1) + "]".repeat(n - 1) + "}")),
        limit(
            "bytes of a request",
            32 * MIB,
            64 * MIB,
            "request_too_large",
            n -> api().post(SINK, lines(n))),
        limit(
            "records of a request",
            500_000,
            10_000_000,
            "request_too_large",
            n -> api().post(SINK, "{\"n\":1}\n".repeat(Math.min(n, 4_000_000)))),
        limit(
            "rows of CSV that are 64 KiB each as JSON",
            Limits.CSV_AS_JSON_BYTES >> 16,
            400_000,
            "request_too_large",
            n ->
                api()
                    .post(
                        SINK,
                        "h".repeat((64 << 10) - 6) + "\n1".repeat(n),
                        "Content-Type",
                        "text/csv")),
        limit(
            "characters of a source",
            128,
            5000,
            "bad_source",
            n -> api().post(SOURCES + Api.encode("😀".repeat(n)), "{\"n\":1}")),
        limit(
            "characters of a batch",
            128,
            5000,
            "bad_batch",
            n -> api().post(SINK + "?batch=" + Api.encode("😀".repeat(n)), "{\"n\":1}")),
        limit(
            "characters of a key",
            1024,
            7 * MIB,
            "bad_key",
            n ->
                api()
                    .post(
                        "/api/ingestion",
                        "{\"source\":\"sink\",\"payload\":{\"n\":1},\"key\":\""
                            + "😀".repeat(n)
                            + "\"}")),
        limit(
            "characters of an Idempotency-Key",
            1024,
            30_000,
            "bad_idempotency_key",
            n -> api().post(SINK, "{\"n\":1}", "Idempotency-Key", "k".repeat(n))));
  }

  @TestFactory
  default Stream<DynamicTest> aLimitOnRulesHolds() {
    return Stream.of(
        limit(
            "bytes of a pipeline file",
            2 * MIB,
            32 * MIB,
            "request_too_large",
            n -> api().put("/api/pipeline", padded(PressureTest.PIPELINE, n))),
        limit(
            "characters of an expression",
            10_000,
            MIB,
            "bad_pipeline",
            n ->
                attempt(
                    "{sources: {s: {steps: [set: {v: '$length(\""
                        + "x".repeat(n - 11)
                        + "\")'}]}}}",
                    1)),
        limit("records to try", 1000, 500_000, "bad_body", n -> attempt("{}", n)),
        limit(
            "rows of a table that are 1 KiB each as JSON",
            8 << 10,
            100_000,
            "request_too_large",
            n ->
                api()
                    .put(
                        "/api/pipeline/tables/wide",
                        "h".repeat(1024 - 6) + "\n1".repeat(n),
                        "Content-Type",
                        "text/csv")),
        limit(
            "ids in a selection",
            10_000,
            200_000,
            "bad_body",
            n ->
                api()
                    .post(
                        "/api/dead-letters/discard",
                        "{\"ids\":[" + joined(n, ",", _ -> "\"a\"") + "]}")),
        limit(
            "bytes of any other body",
            MIB,
            32 * MIB,
            "request_too_large",
            n -> api().post("/api/dead-letters/discard", "{\"ids\":[]}" + " ".repeat(n - 10))));
  }

  @TestFactory
  default Stream<DynamicTest> aLimitOnQueriesHolds() {
    api().ingest("asked", "{\"n\":1}");
    return Stream.of(
        limit(
            "records of a page",
            1000,
            Integer.MAX_VALUE,
            "bad_parameter",
            n -> api().get("/api/query/records?source=asked&limit=" + n)),
        limit(
            "characters of a condition",
            8192,
            60_000,
            "bad_where",
            n -> where("n='" + "x".repeat(n - 4) + "'")),
        limit(
            "values of a condition",
            500,
            1100,
            "bad_where",
            n -> where(joined(n, " or ", _ -> "n=1"))),
        limit(
            "brackets of a condition",
            16,
            4000,
            "bad_where",
            n -> where("(".repeat(n) + "n=1" + ")".repeat(n))),
        limit(
            "metrics",
            16,
            3000,
            "bad_parameter",
            n ->
                api()
                    .get(
                        "/api/query/aggregate?source=asked&"
                            + joined(n, "&", i -> "metric=sum:f" + i))),
        limit(
            "fields to group by",
            8,
            3000,
            "bad_parameter",
            n ->
                api()
                    .get(
                        "/api/query/aggregate?source=asked&"
                            + joined(n, "&", i -> "groupBy=f" + i))));
  }

  @Test
  default void theUrlAndTheHeadersHaveLimits() throws IOException {
    assertThat(ask("GET /health/live" + "/".repeat((64 << 10) - 30), "A: a").status())
        .isEqualTo(200);
    assertThat(ask("GET /health/live" + "/".repeat(64 << 10), "A: a").code())
        .isEqualTo("url_too_long");
    assertThat(ask("GET /health/live", "A: " + "a".repeat(32_000)).status()).isEqualTo(200);
    assertThat(ask("GET /health/live", "A: " + "a".repeat(33_000)).code()).isEqualTo("bad_request");
    assertThat(ask("POST " + SINK, "Content-Length: " + Long.MAX_VALUE).code())
        .isEqualTo("request_too_large");
  }

  @Test
  default void aPipelineFileOfTooManyValuesIsRefused() {
    assertThat(
            api()
                .put("/api/pipeline", "[" + "1,".repeat(MIB - 1) + "]")
                .expectProblem(400, "bad_pipeline")
                .get("detail")
                .asString())
        .contains("500000");
  }

  @Test
  default void aSmallBodyThatWouldFillTheHeapAloneIsRefusedForGood() {
    var name = Api.encode("😀".repeat(128));

    api()
        .post(SOURCES + name + "?batch=" + name, "1\n".repeat(500_000))
        .expectProblem(413, "request_too_large");
    api()
        .post(SOURCES + "headed", "{\"n\":1}\n".repeat(100_000), "X-Copied", "x".repeat(30_000))
        .expectProblem(413, "request_too_large");
  }

  @Test
  default void manyBodiesThatGrowHugelyAreAllRefused() throws IOException {
    var member = gzip(lines(16 * MIB));
    var gigabytes = Bytes.concat(Collections.nCopies(128, member).toArray(byte[][]::new));
    var wideCsv = "h".repeat(10_000) + "\n1".repeat(50_000);
    var path = SOURCES + "bombed";
    List<Supplier<Answer>> kinds =
        List.of(
            () -> api().send("POST", path, gigabytes, "Content-Encoding", "gzip"),
            () -> api().post(path, wideCsv, "Content-Type", "text/csv"),
            () -> api().post(path + "?invalid=dead-letter", "x\n".repeat(500_001)),
            () -> api().put("/api/pipeline/tables/bombed", wideCsv, "Content-Type", "text/csv"));
    api().send("POST", SINK, gzip(lines(32 * MIB)), "Content-Encoding", "gzip").expect(202);
    kinds.getFirst().get().expectProblem(413, "request_too_large");

    var statuses =
        IntStream.range(0, 32)
            .boxed()
            .gather(Gatherers.mapConcurrent(32, i -> kinds.get(i % kinds.size()).get().status()))
            .toList();

    assertThat(statuses).isSubsetOf(413, 429);
    api().ingest("bombed", "{\"n\":1}");
    assertThat(api().counts("bombed")).isEqualTo(new Counts(1, 0, 0, 0, 0));
  }

  private static DynamicTest limit(
      String what, int most, int far, String code, IntFunction<Answer> call) {
    return DynamicTest.dynamicTest(
        most + " " + what,
        () -> {
          var atLimit = call.apply(most);
          assertThat(atLimit.status()).as("%.300s", atLimit.text()).isIn(200, 202);
          for (int past : List.of(most + 1, far)) {
            assertThat(call.apply(past).json().path("code").asString())
                .as("with %d", past)
                .isEqualTo(code);
          }
        });
  }

  private Answer where(String condition) {
    return api().get("/api/query/records?source=asked&where=" + Api.encode(condition));
  }

  private Answer attempt(String yaml, int records) {
    return api()
        .post(
            "/api/pipeline/try",
            Api.JSON.writeValueAsString(
                Map.of(
                    "source",
                    "s",
                    "pipeline",
                    yaml,
                    "records",
                    Collections.nCopies(records, Map.of("n", 1)))));
  }

  private Wire.Reply ask(String request, String header) throws IOException {
    try (var wire = new Wire(api())) {
      return wire.head(request, header).reply();
    }
  }

  static String record(int bytes) {
    return "{\"v\":\"" + "x".repeat(bytes - 8) + "\"}";
  }

  static String lines(int bytes) {
    return (record(4095) + "\n").repeat(bytes / 4096) + "\n".repeat(bytes % 4096);
  }

  private static String padded(String yaml, int bytes) {
    int room = bytes - yaml.length();
    return yaml + ("#".repeat(63) + "\n").repeat(room / 64) + "\n".repeat(room % 64);
  }

  private static String joined(int count, String separator, IntFunction<String> item) {
    return String.join(separator, IntStream.range(0, count).mapToObj(item).toList());
  }

  private static byte[] gzip(String content) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(content.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }
}
