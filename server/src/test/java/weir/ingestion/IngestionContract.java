package weir.ingestion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Api.JSON;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import weir.record.Counts;
import weir.record.Limits;
import weir.testing.Api;
import weir.testing.RealServers;

/// What a sender sees, from the request to the stored record.
interface IngestionContract {
  String ENVELOPES = "/api/ingestion";

  Api api();

  @Test
  default void aRecordIsAcceptedAndIsTheLatestAtOnce() {
    var reply =
        api()
            .post(
                "/API/Ingestion",
                "{\"Source\":\"größe 1\",\"PAYLOAD\":{\"t\":\"100% x\"},\"key\":\"k\"}",
                "Content-Type",
                "application/x-www-form-urlencoded")
            .expect(202);

    var latest = api().get("/api/ingestion/latest/" + Api.encode("größe 1")).expect(200);
    assertThat(latest.get("recordId")).isEqualTo(reply.at("/recordIds/0"));
    assertThat(latest.get("payload")).isEqualTo(JSON.readTree("{\"t\":\"100% x\"}"));
    assertThat(latest.get("key").asString()).isEqualTo("k");
    api().get("/api/ingestion/latest/silent").expectProblem(404, "not_found");
  }

  @Test
  default void badPayloadsBecomeDeadLettersAndTheirNeighboursAreStored() {
    var reply =
        api()
            .post(
                "/api/ingestion/sources/mixed?wait=true&batch=b1",
                "[{\"n\":1,\"gone\":null},{},null,[1],{\"a\":1,\"a\":null},{\"a\":1,\"a\":2}]")
            .expect(200);

    assertThat(reply.get("deadLettered").asInt()).isEqualTo(4);
    assertThat(reply.get("recordIds").valueStream().map(JsonNode::asString).toList())
        .hasSize(6)
        .isSorted();
    assertThat(payloads("mixed"))
        .containsExactly(JSON.readTree("{\"n\":1}"), JSON.readTree("{\"a\":2}"));
    assertThat(api().deadLetters("source=mixed"))
        .extracting(letter -> letter.get("code").asString())
        .containsExactly("empty_record", "not_an_object", "empty_record", "empty_record");
    var settled =
        api()
            .get("/api/ingestion/settled?batch=b1&position=" + reply.get("position").asString())
            .expect(200);
    assertThat(JSON.treeToValue(settled.get("counts"), Counts.class))
        .isEqualTo(new Counts(2, 0, 0, 4, 0));
  }

  @Test
  default void aRetryWithTheSameKeyGetsTheSameIdsAndMakesNoCopy() {
    var body = "[{\"n\":1},{}]";
    var first = api().ingest("keyed", body, "Idempotency-Key", "one");
    api().ingest("keyed", "{\"n\":2}");
    var again = api().ingest("keyed", body, "Idempotency-Key", "one");

    assertThat(again.get("recordIds")).isEqualTo(first.get("recordIds"));
    assertThat(api().counts("keyed")).isEqualTo(new Counts(2, 2, 0, 1, 0));
    assertThat(api().get("/api/ingestion/latest/keyed").expect(200).at("/payload/n").asInt())
        .isEqualTo(2);
    api()
        .post("/api/ingestion/sources/keyed", "[{\"n\":3},{}]", "Idempotency-Key", "one")
        .expectProblem(422, "idempotency_key_reused");
    api()
        .post("/api/ingestion/sources/other", body, "Idempotency-Key", "one")
        .expectProblem(422, "idempotency_key_reused");
  }

  @Test
  default void concurrentAttemptsWithOneKeyStoreOneCopy() {
    var replies =
        IntStream.range(0, 16)
            .boxed()
            .gather(
                Gatherers.mapConcurrent(
                    16,
                    _ ->
                        api()
                            .ingest("raced", "[{\"n\":1},{}]", "Idempotency-Key", "race")
                            .get("recordIds")))
            .collect(toSet());

    assertThat(replies).hasSize(1);
    assertThat(api().counts("raced")).isEqualTo(new Counts(1, 30, 0, 1, 0));
  }

  @Test
  default void awkwardValuesComeBackEqualOrNameTheirField() {
    var kept =
        List.of(
            "{\"a\":9007199254740993,\"b\":0.1234567890123456789}",
            "{\"a.b\":1,\"$x\":2,\"\":3,\"d\":{\"$date\":5}}",
            "{\"nul\":\"a\\u0000b\",\"pair\":\"\\ud83d\\ude00\"}",
            "{\"_id\":1,\"source\":\"x\",\"recordId\":\"r\"}",
            "{\"_id\":1,\"source\":\"x\",\"recordId\":\"r\"}");
    var refused =
        List.of(
            "{\"long\":1." + "1".repeat(39) + "}",
            "{\"half\":\"\\ud83d\"}",
            "{\"k\\u0000\":1}",
            "{\"\\ud83d\":1}");
    api().ingest("awkward", String.join("\n", kept) + "\n" + String.join("\n", refused));

    assertThat(payloads("awkward")).isEqualTo(kept.stream().map(JSON::readTree).toList());
    assertThat(api().deadLetters("source=awkward").reversed())
        .extracting(letter -> letter.get("field").asString())
        .containsExactly("long", "half", "k\\u0000", "\\ud83d");
  }

  @Test
  default void everyMustAcceptJsonTextComesBackEqualOrNamesItsField() throws IOException {
    try (var files = Files.list(RealServers.data().resolve("json-test-suite"))) {
      var bodies = new ArrayList<String>();
      for (var file : files.sorted().toList()) {
        bodies.add("{\"v\": [" + Files.readString(file) + "]}");
      }
      var ids = api().ingest("suite", "[" + String.join(",", bodies) + "]").get("recordIds");

      var stored =
          api().export("suite").stream()
              .collect(toMap(record -> record.get("recordId"), record -> record.get("payload")));
      var failed =
          api().deadLetters("source=suite").stream()
              .collect(
                  toMap(
                      letter -> letter.get("recordId"), letter -> letter.get("field").asString()));

      for (int i = 0; i < bodies.size(); i++) {
        if (!failed.containsKey(ids.get(i))) {
          assertThat(stored.get(ids.get(i)).equals(Api.BY_VALUE, JSON.readTree(bodies.get(i))))
              .as(bodies.get(i))
              .isTrue();
        }
      }
      assertThat(bodies).hasSizeGreaterThan(90);
      assertThat(failed.values()).containsExactly("v.foo\\u0000bar");
    }
  }

  @Test
  default void csvAndGzipGiveTheSameRecordsAsJson() throws IOException {
    var csv = "Report\n\nzip;note;n\n00417;\"a,\"\"b\"\"\nc\";1,5\n12345;NA;2\n";
    var reply =
        api()
            .send(
                "POST",
                "/api/ingestion/sources/sheet?wait=true",
                gzip(csv.getBytes(UTF_8)),
                "Content-Type",
                "text/csv",
                "Content-Encoding",
                "gzip")
            .expect(200);

    assertThat(reply.get("notes")).isNotEmpty();
    assertThat(payloads("sheet"))
        .containsExactly(
            JSON.readTree("{\"zip\":\"00417\",\"note\":\"a,\\\"b\\\"\\nc\",\"n\":1.5}"),
            JSON.readTree("{\"zip\":\"12345\",\"note\":\"NA\",\"n\":2}"));
  }

  @Test
  default void aFaultAnywhereInABodyRefusesAllOfIt() throws IOException {
    var path = "/api/ingestion/sources/refused";
    var whole = gzip("{\"n\":1}\n{\"n\":2}\n".getBytes(UTF_8));

    assertThat(
            api()
                .post(path, "{\"n\":1}\r\n\r\n{\"n\":2}\r\n{\"n\":")
                .expect(400)
                .get("line")
                .asInt())
        .isEqualTo(4);
    assertThat(
            api()
                .post(path, "a,b\n1,2\n3,4,5", "Content-Type", "text/csv")
                .expect(400)
                .get("line")
                .asInt())
        .isEqualTo(3);
    api()
        .post(ENVELOPES, "[{\"source\":\"refused\",\"payload\":{\"n\":1}},{\"payload\":{\"n\":2}}]")
        .expect(400);
    api()
        .send("POST", path, Arrays.copyOf(whole, whole.length - 3), "Content-Encoding", "gzip")
        .expect(400);
    api()
        .post(path, "{\"n\":1}\n" + recordOf(Limits.RECORD_BYTES + 1))
        .expectProblem(413, "record_too_large");
    api()
        .send("POST", path, new byte[Limits.REQUEST_BYTES + 1])
        .expectProblem(413, "request_too_large");
    api()
        .send("POST", path, gzip(new byte[2 * Limits.REQUEST_BYTES]), "Content-Encoding", "gzip")
        .expectProblem(413, "request_too_large");

    api().awaitSettled();
    assertThat(api().counts("refused")).isEqualTo(Counts.NONE);
  }

  @Test
  default void anIncompressibleRecordAtTheLimitIsStored() {
    var record = recordOf(Limits.RECORD_BYTES);
    api().ingest("large", record + "\n{\"n\":1}");

    assertThat(payloads("large"))
        .containsExactly(JSON.readTree(record), JSON.readTree("{\"n\":1}"));
  }

  @Test
  default void aShippersBadLinesBecomeDeadLettersWhenItAsks() {
    var body = "{\"n\":1}\n{\"n\": oops\n" + recordOf(3 << 20) + "\n{\"n\":2}\n";
    var reply =
        api()
            .post("/api/ingestion/sources/shipper?invalid=dead-letter&wait=true", body)
            .expect(200);

    assertThat(reply.get("deadLettered").asInt()).isEqualTo(2);
    assertThat(payloads("shipper")).hasSize(2);
    var letters = api().deadLetters("source=shipper").reversed();
    assertThat(letters.get(0).at("/originalRecord/invalid/line").asString())
        .isEqualTo("{\"n\": oops");
    assertThat(letters)
        .extracting(letter -> letter.get("truncated").asBoolean())
        .containsExactly(false, true);
  }

  private List<JsonNode> payloads(String source) {
    return api().export(source).stream().map(record -> record.get("payload")).toList();
  }

  private static String recordOf(int bytes) {
    var noise = new byte[bytes];
    new Random(bytes).nextBytes(noise);
    return "{\"v\":\"" + Base64.getEncoder().encodeToString(noise).substring(0, bytes - 8) + "\"}";
  }

  private static byte[] gzip(byte[] content) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }
}
