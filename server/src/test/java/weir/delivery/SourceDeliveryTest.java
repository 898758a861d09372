package weir.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import weir.engine.testing.FakeApi.Answer;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.WeirProcess;

/// Deliveries of stored records, and the orders that steer them.
@ParameterizedClass
@EnumSource(Setup.class)
final class SourceDeliveryTest {
  private static final String SECRET = "hunter2-hunter2";

  private static Installation site;
  private static WeirProcess weir;

  @Parameter Setup setup;

  private final Subject it = new Subject(weir.api());

  @BeforeParameterizedClassInvocation
  static void start(Setup setup) {
    site = setup.install().withEnv("WEIR_SECRET_KEY", SECRET + "\n");
    weir = site.serve();
  }

  @AfterEach
  void closeApi() {
    it.close();
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stop() throws IOException {
    site.close();
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  @Test
  void onlyRecordsOfItsSourcesStoredAfterItWasAppliedArriveAndEqual() {
    var noise = new byte[780_000];
    new Random(1).nextBytes(noise);
    var payload =
        "{\"n\":1,\"a\":9007199254740993,\"b\":0.1234567890123456789,\"z\":\"%s\"}"
            .formatted(Base64.getEncoder().encodeToString(noise));
    var other = "other-NAME: {sources: ['*'], url: 'API/other', body: '{\"n\": -1}'}";
    it.apply("deliveries: {" + other + "}");
    it.ingest(0, 1);
    it.apply("deliveries: {NAME: {sources: NAME, url: 'API/one'}, " + other + "}");
    it.weir.ingest("elsewhere", "{\"n\":2}");
    var id = it.weir.ingest(it.name, payload).get("recordIds").get(0).asString();

    assertThat(it.await("lag", 0).get("delivered").asInt()).isEqualTo(1);
    var call =
        it.target.calls().stream().filter(c -> c.path().equals("/one")).findAny().orElseThrow();
    var record = Api.JSON.readTree(call.body());
    assertThat(record.get("payload")).isEqualTo(Api.JSON.readTree(payload));
    assertThat(record.get("recordId").asString()).isEqualTo(id);
    assertThat(call.headers().getFirst("Idempotency-Key")).isEqualTo(id);
  }

  @Test
  void oneBadRecordAmong500IsTheOnlyDeadLetterAndIsReplayedToItsDeliveryAlone() {
    it.apply(
        """
        deliveries:
          NAME: {sources: NAME, url: API/one, bulk: {url: API/many}}
          other-NAME: {sources: NAME, url: API/other, bulk: {url: API/other}, body: '{"n": -1}'}
        """);
    it.target.answer(
        call -> call.body().contains("\"n\":321,") ? Answer.of(422, "No 321") : Answer.OK);
    it.order("pause");
    it.ingest(0, 500);
    it.order("resume");

    var status = it.await("lag", 0);
    assertThat(status.get("delivered").asInt()).isEqualTo(499);
    assertThat(status.get("deadLettered").asInt()).isEqualTo(1);
    assertThat(it.taken().stream().filter(n -> n >= 0))
        .isEqualTo(range(0, 500).stream().filter(n -> n != 321).toList());
    var letters = it.weir.deadLetters("source=" + it.name);
    assertThat(letters).hasSize(1);
    assertThat(letters.getFirst().get("stage").asString()).isEqualTo("delivery");
    assertThat(letters.getFirst().get("error").asString()).contains("422", "No 321");

    var selection = "{\"source\":\"" + it.name + "\"}";
    it.weir.post("/api/dead-letters/replay", selection).expect(200);
    var again =
        eventually()
            .until(
                () -> it.weir.deadLetters("state=open&source=" + it.name),
                open -> open.size() == 1);
    assertThat(again.getFirst().get("attempt").asInt()).isEqualTo(2);

    it.target.answer(_ -> Answer.OK);
    it.weir.post("/api/dead-letters/replay", selection).expect(200);
    assertThat(it.await("deadLettered", 0).get("delivered").asInt()).isEqualTo(500);
    eventually().until(() -> it.taken().size() >= 1000);
    assertThat(it.taken()).hasSize(1000).containsOnlyOnce(321);
    assertThat(it.weir.counts(it.name).stored()).isEqualTo(500);
    assertThat(it.weir.counts(it.name).deadLettered()).isZero();
  }

  @Test
  void aHoldShowsEverywhereWithoutItsSecretAndAChangeOfSettingsEndsItsBackOff() {
    it.target.answer(call ->
        call.headers().containsKey("X-Right")
            ? Answer.OK
            : Answer.of(401, "Not " + call.headers().getFirst("X-Key")).with("Retry-After", "600"));
    it.deliver("sources: NAME, headers: {X-Key: '${WEIR_SECRET_KEY}'}");
    it.ingest(0, 100);

    assertThat(it.await("state", "held").get("lastError").asString()).contains("401", "Not ***");
    assertThat(it.weir.get("/api/status").expect(200).at("/deliveries/0/state").asString())
        .isEqualTo("held");
    assertThat(it.weir.get("/metrics").text())
        .contains(
            "weir_delivery_held{delivery=\"" + it.name + "\"} 1.0",
            "weir_delivery_lag{delivery=\"" + it.name + "\"} 100.0");

    it.deliver("sources: NAME, headers: {X-Right: '${WEIR_SECRET_KEY}'}");
    assertThat(it.await("lag", 0).get("deadLettered").asInt()).isZero();
    assertThat(it.taken()).isEqualTo(range(0, 100));
    assertThat(it.target.taken().getFirst().headers().getFirst("X-Right")).isEqualTo(SECRET);
    assertThat(weir.output()).contains("is held").doesNotContain(SECRET);
  }

  @Test
  void aChangeOfUrlDoesNotWaitForACallThatHangs() {
    it.target.answer(call -> new Answer(200, "{", Map.of(), call.path().equals("/hangs")));
    it.apply("deliveries: {NAME: {sources: NAME, url: 'API/hangs', timeout: 1h}}");
    it.ingest(0, 1);
    eventually().until(() -> !it.target.calls().isEmpty());

    it.deliver("sources: NAME");

    it.await("delivered", 1);
    assertThat(it.taken()).containsExactly(0);
  }

  @Test
  void aCallIsWaitedForWhenOnlyAnotherUrlChanges() {
    it.target.takeForEachCall(Duration.ofSeconds(3));
    it.apply("deliveries: {NAME: {sources: NAME, url: 'API/one'}}");
    it.ingest(0, 1);
    eventually().until(() -> !it.target.calls().isEmpty());

    it.deliver("sources: NAME");

    it.await("delivered", 1);
    assertThat(it.taken()).containsExactly(0);
  }

  @Test
  void skipGivesUpTheBlockingRecordAndNoOther() {
    it.target.answer(call ->
        call.body().contains("\"n\":2,") ? Answer.of(503).with("Retry-After", "600") : Answer.OK);
    it.apply("deliveries: {NAME: {sources: NAME, url: 'API/one'}}");
    it.weir.post("/api/deliveries/" + it.name + "/skip", "").expectProblem(409, "not_blocked");
    it.ingest(0, 5);

    var blocking = it.await("state", "retrying").at("/blocking/recordId").asString();
    it.weir.post("/api/deliveries/" + it.name + "/skip?id=x", "").expectProblem(409, "not_blocked");
    it.order("skip?id=" + blocking);

    assertThat(it.await("lag", 0).get("state").asString()).isEqualTo("running");
    assertThat(it.taken()).containsExactly(0, 1, 3, 4);
    assertThat(it.weir.deadLetters("code=skipped&source=" + it.name))
        .map(letter -> letter.get("recordId").asString())
        .containsExactly(blocking);
  }

  @Test
  void aPauseKeepsRecordsBackAndARewindSendsThemAgainUnderTheSameIds() {
    it.deliver("sources: NAME");
    it.ingest(0, 3);
    it.await("delivered", 3);

    assertThat(it.order("pause").get("state").asString()).isEqualTo("paused");
    var between = Instant.now();
    it.ingest(3, 5);
    assertThat(it.order("pause").get("lag").asInt()).isEqualTo(2);
    assertThat(it.taken()).hasSize(3);
    it.order("resume");
    it.await("delivered", 5);

    it.order("rewind?to=" + between);
    it.await("delivered", 7);
    it.order("rewind");
    it.await("delivered", 12);
    assertThat(it.taken()).containsExactly(0, 1, 2, 3, 4, 3, 4, 0, 1, 2, 3, 4);
    assertThat(it.target.takenRecords().stream().map(record -> record.get("recordId")).distinct())
        .hasSize(5);
  }

  @Test
  void aMisspeltNameGetsASuggestion() {
    it.deliver("sources: NAME");

    var problem =
        it.weir.post("/api/deliveries/" + it.name + "x/pause", "").expectProblem(404, "not_found");
    assertThat(problem.get("detail").asString()).contains("\"" + it.name + "\"?");
  }
}
