package weir.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Api.JSON;
import static weir.testing.Eventually.eventually;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import weir.record.Counts;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.RealServers;
import weir.testing.WeirProcess;

/// Rules, dead letters and deletion, as an operator meets them. Each test applies the file that it
/// needs.
interface RulesContract {
  String SECRET = "s3cr3t-for-hooks";

  Api api();

  WeirProcess weir();

  Installation site();

  @Test
  default void aWrongFileIsRefusedWholeWithEveryMistake() {
    apply("sources: {kept: {nulls: keep}}");

    var refusal =
        api()
            .put(
                "/api/pipeline",
                "sources:\n  a:\n    nuls: drop\n    steps:\n      - cast: {n: numbr}\n")
            .expectProblem(400, "bad_pipeline");

    assertThat(refusal.get("mistakes"))
        .extracting(mistake -> mistake.get("line").asInt())
        .containsExactly(3, 5);
    assertThat(refusal.get("detail").asString()).contains("nulls", "number");
    assertThat(api().get("/api/pipeline").text()).isEqualTo("sources: {kept: {nulls: keep}}");
    api()
        .put("/api/pipeline", "sources: {}", "If-Match", "\"0\"")
        .expectProblem(412, "pipeline_changed");
  }

  @Test
  default void rejectingNullsAgreesWithPandasOnThePenguins() throws IOException {
    apply("sources: {penguins: {nulls: reject}}");
    api().ingest("penguins", Files.readString(RealServers.data().resolve("penguins.json")));

    assertThat(api().counts("penguins")).isEqualTo(new Counts(334, 0, 0, 10, 0));
  }

  @Test
  default void tryingShowsRecentRecordsUnderOtherRulesAndChangesNothing() {
    apply("sources: {}");
    api().ingest("tried", "{\"n\":\"1\"}\n{\"n\":\"x\"}\n{\"n\":\"007\"}");
    var version = api().get("/api/pipeline").header("ETag");

    var results =
        post(
                "/api/pipeline/try",
                Map.of(
                    "source",
                    "tried",
                    "limit",
                    2,
                    "pipeline",
                    "sources: {tried: {steps: [cast: {n: number}]}}"))
            .get("results");

    assertThat(results)
        .extracting(result -> result.get("fate").asString())
        .containsExactly("stored", "deadLettered");
    assertThat(results.at("/0/after/n").asInt()).isEqualTo(7);
    assertThat(api().get("/api/pipeline").header("ETag")).isEqualTo(version);
    assertThat(api().counts("tried")).isEqualTo(new Counts(3, 0, 0, 0, 0));
  }

  @Test
  default void aReplayUsesTheTableThatWasLoadedSince() {
    api()
        .put("/api/pipeline/tables/devices", "id,room\nd1,hall\n", "Content-Type", "text/csv")
        .expect(200);
    apply(
        "sources: {joined: {steps: [lookup: {table: devices, by: id, into: device}, require: $exists(device)]}}");
    api().ingest("joined", "{\"id\":\"d1\"}\n{\"id\":\"d2\"}");

    api().put("/api/pipeline/tables/devices", "[{\"id\":\"d2\",\"room\":\"attic\"}]").expect(200);
    replay(Map.of("source", "joined"));

    assertThat(api().export("joined"))
        .extracting(record -> record.at("/payload/device/room").asString())
        .containsExactly("hall", "attic");
  }

  @Test
  default void aRuleWithoutEndCostsOneDeadLetter() {
    apply(
        """
        sources:
          endless:
            steps:
              - set:
                  deep: 'loop ? ($f := function($n) { 1 + $f($n) }; $f(0)) : 0'
              - drop-if: $contains(text, /^(a+)+$/)
        """);
    api()
        .ingest(
            "endless",
            "{\"loop\":true}\n{\"text\":\"" + "a".repeat(5000) + "!\"}\n{\"text\":\"aaa\"}");

    assertThat(api().counts("endless")).isEqualTo(new Counts(1, 0, 1, 1, 0));
  }

  @Test
  default void replayingWhatStillFailsNeitherGrowsNorMultiplies() {
    apply("sources: {stubborn: {steps: [cast: {n: number}]}}");
    api().ingest("stubborn", "{\"n\":\"x\"}\n{\"n\":\"y\"}");
    var before = api().deadLetters("source=stubborn");

    for (int run = 0; run < 20; run++) {
      assertThat(replay(Map.of("source", "stub*")).get("failed").asInt()).isEqualTo(2);
    }

    var after = api().deadLetters("source=stubborn&state=open");
    assertThat(after).extracting(letter -> letter.get("attempt").asInt()).containsExactly(21, 21);
    assertThat(after.getFirst().get("originalRecord"))
        .isEqualTo(before.getFirst().get("originalRecord"));
    assertThat(api().counts("stubborn")).isEqualTo(new Counts(0, 0, 0, 2, 0));
  }

  @Test
  default void aDiscardedLetterKeepsItsCountAndIsNotReplayed() {
    api().ingest("dropped", "[{},{}]");
    var id = api().deadLetters("source=dropped").getFirst().get("id").asString();

    assertThat(
            post("/api/dead-letters/discard", Map.of("ids", List.of(id))).get("selected").asInt())
        .isEqualTo(1);

    var letter = api().get("/api/dead-letters/" + id).expect(200);
    assertThat(letter.get("state").asString()).isEqualTo("discarded");
    assertThat(letter.get("changedBy").asString()).isEqualTo("local");
    assertThat(
            post("/api/dead-letters/replay", Map.of("source", "dropped", "dryRun", true))
                .get("selected")
                .asInt())
        .isEqualTo(1);
    assertThat(api().counts("dropped")).isEqualTo(new Counts(0, 0, 0, 2, 0));
    api().post("/api/dead-letters/discard", "{}").expectProblem(400, "bad_body");
    api()
        .post("/api/dead-letters/discard", "{\"all\":true,\"sorce\":\"x\"}")
        .expectProblem(400, "bad_body");
  }

  @Test
  default void aRetryIsADuplicateAlsoAfterTheRulesHaveChanged() {
    var body = "{\"n\":1}\n{\"n\":2}";
    apply("sources: {flip: {steps: [require: n = 1]}}");
    api().ingest("flip", body, "Idempotency-Key", "flip");
    apply("sources: {flip: {steps: [require: n = 2]}}");
    api().ingest("flip", body, "Idempotency-Key", "flip");

    assertThat(api().counts("flip")).isEqualTo(new Counts(1, 2, 0, 1, 0));
  }

  @Test
  default void aWebhookNeedsItsSignatureAndARedeliveryIsStoredOnce() {
    apply(
        "sources: {github: {webhook: {verify: github, secret: \"${WEIR_SECRET_GH}\"}, headers: {event: X-GitHub-Event}}}");
    var body = "{\"action\":\"opened\",\"event\":\"forged\"}";

    api().post("/api/ingestion/sources/github", body).expectProblem(401, "bad_signature");
    for (var sent : List.of(body, "{\"action\":\"changed\"}")) {
      sendHook("github", sent);
    }

    assertThat(api().counts("github")).isEqualTo(new Counts(1, 1, 0, 0, 0));
    assertThat(api().export("github").getFirst().get("payload"))
        .isEqualTo(JSON.readTree("{\"action\":\"opened\",\"event\":\"issues\"}"));
    assertThat(api().get("/api/pipeline").text() + weir().output()).doesNotContain(SECRET);
  }

  @Test
  default void aMaskedValueIsInNoQueryAndNotInTheLog() {
    apply(
        "sources: {people: {key: email, steps: [cast: {email: text, age: integer}, mask: [email]]}}");
    var ids =
        api()
            .ingest(
                "people",
                "{\"email\":\"one@example.com\",\"age\":3}\n{\"email\":\"two@example.com\",\"age\":\"two@example.com\"}")
            .get("recordIds");

    var readable =
        Stream.of(
                "records?source=people",
                "export?source=people&format=csv",
                "sources/people",
                "sources/people/fields",
                "records/" + ids.get(0).asString(),
                "records/" + ids.get(1).asString())
            .map(route -> api().get("/api/query/" + route).text())
            .collect(joining());
    assertThat(readable).contains("***").doesNotContain("@example.com");
    assertThat(weir().output())
        .contains("recordId=" + ids.get(1).asString() + " source=people code=cast_failed")
        .doesNotContain("@example.com");
  }

  @Test
  default void aDeletedRecordIsGoneFromEverywhereAndStaysGone() {
    apply("sources: {erased: {steps: [rename: {mail: email}, cast: {n: number}]}}");
    var body =
        "{\"mail\":\"keep\",\"n\":1}\n{\"mail\":\"keep\",\"n\":\"x\"}\n{\"mail\":\"gone\",\"email\":\"gone\",\"n\":\"x\"}\n{\"mail\":\"gone\",\"n\":2}";
    api().ingest("erased", body, "Idempotency-Key", "erased");
    var page = "/api/query/records?source=erased";
    assertThat(api().get(page).text()).contains("gone");

    assertThat(
            post(
                    "/api/deletions",
                    Map.of("source", "erased", "where", "email = \"gone\"", "dryRun", true))
                .get("deleted")
                .asInt())
        .isEqualTo(1);
    var reply = post("/api/deletions", Map.of("source", "erased", "where", "email = \"gone\""));
    weir().kill();
    weir().restart();
    api().ingest("erased", body, "Idempotency-Key", "erased");

    assertThat(reply.get("deleted").asInt()).isEqualTo(1);
    assertThat(Instant.parse(reply.get("logClearBy").asString())).isInTheFuture();
    assertThat(api().get(page).text()).contains("keep").doesNotContain("gone");
    api().get("/api/ingestion/latest/erased").expect(404);
    assertThat(api().deadLetters("source=erased"))
        .extracting(letter -> letter.get("state").asString())
        .containsExactly("discarded", "open");
    assertThat(api().deadLetters("source=erased").toString()).doesNotContain("gone");
    assertThat(api().counts("erased")).isEqualTo(new Counts(2, 4, 0, 2, 1));
  }

  @Test
  default void aRetryOfADeletedRecordIsADuplicateWhateverTheRulesSayNow() {
    var body = "{\"who\":\"a\",\"n\":1}\n{\"who\":\"a\",\"n\":2}";
    apply("sources: {}");
    api().ingest("revived", body, "Idempotency-Key", "revived");
    post("/api/deletions", Map.of("source", "revived", "where", "who = \"a\""));
    apply("sources: {revived: {steps: [rename: {who: name}, require: n = 1]}}");

    api().ingest("revived", body, "Idempotency-Key", "revived");

    assertThat(api().counts("revived")).isEqualTo(new Counts(2, 2, 0, 0, 2));
  }

  @Test
  default void aRedeliveryOfADeletedWebhookIsADuplicate() {
    apply("sources: {hooked: {webhook: {verify: github, secret: \"${WEIR_SECRET_GH}\"}}}");
    sendHook("hooked", "{\"n\":1}");
    post("/api/deletions", Map.of("source", "hooked", "all", true));

    sendHook("hooked", "{\"n\":1}");

    assertThat(api().counts("hooked")).isEqualTo(new Counts(1, 1, 0, 0, 1));
  }

  @Test
  default void aRetryKeepsADeletedRecordOutOfLatestAlsoIfTheFirstAttemptWentUnnoted() {
    api().ingest("unnoted", "{\"n\":1}", "Idempotency-Key", "unnoted");
    try (var catalog = site().openCatalog()) {
      catalog.database().change(sql -> sql.execute("update idempotency_keys set logged = 0"));
    }
    post("/api/deletions", Map.of("source", "unnoted", "all", true));

    api().ingest("unnoted", "{\"n\":1}", "Idempotency-Key", "unnoted");

    api().get("/api/ingestion/latest/unnoted").expect(404);
  }

  @Test
  default void aDeletionByBatchRetiresCachedPagesAndLeavesOtherBatches() {
    api().post("/api/ingestion/sources/imports?wait=true&batch=old", "{\"n\":1}").expect(200);
    api().post("/api/ingestion/sources/imports?batch=wrong", "{\"n\":2}\n{\"n\":3}").expect(202);
    api().get("/api/query/records?source=imports").expect(200);

    assertThat(
            post("/api/deletions", Map.of("source", "imports", "batch", "wrong"))
                .get("deleted")
                .asInt())
        .isEqualTo(2);

    assertThat(api().get("/api/query/records?source=imports").expect(200).get("records"))
        .extracting(record -> record.at("/payload/n").asInt())
        .containsExactly(1);
    api().get("/api/ingestion/latest/imports").expect(404);
    api().post("/api/deletions", "{\"source\":\"imports\"}").expectProblem(400, "bad_body");
  }

  @Test
  default void recordsAndDeadLettersExpireWithTheirSourcesRetention() {
    apply("sources: {brief: {retention: 1s}}");
    api().ingest("lasting", "{\"n\":1}");
    api().ingest("brief", "[{\"n\":1},{}]");

    eventually()
        .until(() ->
            api().counts("brief").deleted() == 1 && api().deadLetters("source=brief").isEmpty());
    assertThat(api().export("brief")).isEmpty();
    assertThat(api().export("lasting")).hasSize(1);
  }

  private void sendHook(String source, String body) {
    var signature = "sha256=" + Hashing.hmacSha256(SECRET.getBytes(UTF_8)).hashString(body, UTF_8);
    api()
        .ingest(
            source,
            body,
            "X-Hub-Signature-256",
            signature,
            "X-GitHub-Delivery",
            "d-1",
            "X-GitHub-Event",
            "issues");
  }

  private void apply(String yaml) {
    api().put("/api/pipeline", yaml).expect(200);
  }

  private JsonNode post(String path, Object body) {
    return api().post(path, JSON.writeValueAsString(body)).expect(200);
  }

  private JsonNode replay(Object selection) {
    var progress =
        "/api/dead-letters/replays/"
            + post("/api/dead-letters/replay", selection).get("replayId").asString();
    return eventually()
        .until(() -> api().get(progress).expect(200), state -> state.get("replaying").asInt() == 0);
  }
}
