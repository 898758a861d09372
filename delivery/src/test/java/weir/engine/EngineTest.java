package weir.engine;

import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.engine.Outcome.DeadLetter;
import weir.engine.testing.FakeApi;
import weir.engine.testing.FakeApi.Answer;
import weir.engine.testing.FakeApi.Call;
import weir.value.Bytes;

/// The engine over real HTTP.
final class EngineTest {
  private static final String SECRET = "hunter2-hunter2";
  private static final String SINGLE = "'url':'API/one'";
  private static final String BULK = SINGLE + ",'bulk':{'url':'API/many'}";

  private final FakeApi api = new FakeApi();
  private final List<Outcome<Integer>> outcomes = new ArrayList<>();
  private Engine<Integer> engine;
  private int offered;

  @AfterEach
  void stop() {
    engine.stop(Duration.ZERO);
    api.close();
  }

  private void start(String fields) {
    var env = Map.of("WEIR_SECRET_K", SECRET + "\r\n");
    engine = Engine.start(Trees.settings(fields.replace("API", api.url("")), env));
  }

  private void offer(String... records) {
    var parcels = new ArrayList<Parcel<Integer>>();
    for (var record : records) {
      var json = Bytes.utf8(record.replace('\'', '"'));
      var lane = new Parcel.Lane("key", true);
      parcels.add(new Parcel<>(offered, "id-" + offered++, lane, json, json, Instant.EPOCH));
    }
    engine.offer(parcels);
  }

  private void offerNumbered(int count) {
    offer(IntStream.range(0, count).mapToObj(n -> "{'n':" + n + "}").toArray(String[]::new));
  }

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(5));
  }

  /// Waits until every record has an outcome.
  private List<DeadLetter<Integer>> deadLetters() {
    soon()
        .until(() -> {
          outcomes.addAll(engine.drain().outcomes());
          return outcomes.size() == offered;
        });
    return outcomes.stream()
        .<DeadLetter<Integer>>mapMulti((outcome, letters) -> {
          if (outcome instanceof DeadLetter<Integer> letter) {
            letters.accept(letter);
          }
        })
        .toList();
  }

  private Trouble<Integer> trouble() {
    return soon().until(engine::trouble, Optional::isPresent).orElseThrow();
  }

  @Test
  void oneRecordGoesToTheUrlAndMoreToTheBulkUrlWithNumbersExactAndNoUpgradeOffered() {
    start(BULK);
    offer("{'a':9007199254740993}");
    assertThat(deadLetters()).isEmpty();
    offer("{'b':0.1234567890123456789}", "{}");
    assertThat(deadLetters()).isEmpty();

    assertThat(api.calls())
        .map(call -> call.path() + " " + call.headers().get("Idempotency-Key") + " " + call.body())
        .containsExactly(
            "/one [id-0] {\"a\":9007199254740993}",
            "/many null [{\"b\":0.1234567890123456789},{}]");
    assertThat(api.calls()).noneMatch(call -> call.headers().containsKey("Upgrade"));
  }

  @Test
  void changesAreShapedByExpressionsAndADeleteGoesAloneInItsPlace() {
    start(
        """
        'method':'PUT', 'url':'API/c/{after.id}', 'body':'after', 'on-status':{'404':'dead-letter'},
        'delete':{'when':'op = \\'d\\'', 'url':'API/c/{before.id}'},
        'bulk':{'url':'API/batch', 'wrap':'inputs'}
        """);
    api.answer(call -> Answer.of(call.method().equals("DELETE") ? 404 : 200));
    offer(
        "{'after':{'id':1}}",
        "{'after':{'id':2}}",
        "{'op':'d','before':{'id':9007199254740993}}",
        "{'after':{'id':'a/b c?é'}}");

    assertThat(deadLetters()).isEmpty();
    assertThat(api.calls())
        .map(call -> call.method() + " " + call.path() + " " + call.body())
        .containsExactly(
            "POST /batch {\"inputs\":[{\"id\":1},{\"id\":2}]}",
            "DELETE /c/9007199254740993 ",
            "PUT /c/a%2Fb%20c%3F%C3%A9 {\"id\":\"a/b c?é\"}");
  }

  @Test
  void aHoleThatCouldNameAnotherResourceMakesADeadLetterAndNoCall() {
    start("'url':'API/c/{id}','bulk':{'url':'API/many'}");
    offer("{}", "{'id':null}", "{'id':''}", "{'id':'.'}", "{'id':'..'}", "{'id':{'a':1}}");

    assertThat(deadLetters())
        .hasSize(6)
        .allMatch(letter -> letter.refusal().code().equals("bad_url"));
    assertThat(api.calls()).isEmpty();
  }

  @Test
  void aBulkBodyNeverPassesMaxBytes() {
    start(SINGLE + ",'bulk':{'url':'API/many','wrap':'w','max-bytes':31}");
    offerNumbered(6);

    assertThat(deadLetters()).isEmpty();
    assertThat(api.calls()).map(call -> call.body().length()).containsExactly(31, 31);
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 401, 404})
  void aFaultOfTheSetUpHoldsAndThenAllArriveInOrder(int status) {
    start(BULK);
    api.answer(_ -> Answer.of(status, "Go away").with("Location", "/elsewhere?token=t"));
    offerNumbered(20);

    var trouble = trouble();
    assertThat(trouble.held()).isTrue();
    assertThat(trouble.error()).contains(status + " at bulk.url").doesNotContain("token=t");
    assertThat(trouble.reply()).isEqualTo("Go away");
    api.answer(_ -> Answer.OK);

    assertThat(deadLetters()).isEmpty();
    assertThat(api.takenRecords())
        .map(r -> ((Long) r.get("n")).intValue())
        .isEqualTo(IntStream.range(0, 20).boxed().toList());
    assertThat(api.calls()).map(Call::path).containsOnly("/many");
  }

  @ParameterizedTest
  @CsvSource({"300, 200, 300", "DATE, 100, 200", "soon, 0, 30", "999999, 500, 600"})
  void retryAfterIsReadAsSecondsOrADateUpToTheCap(String header, int least, int most) {
    var date = RFC_1123_DATE_TIME.format(Instant.now().plusSeconds(200).atOffset(UTC));
    start(SINGLE);
    api.answer(_ -> Answer.of(429).with("Retry-After", header.replace("DATE", date)));
    offerNumbered(1);

    assertThat(trouble().retryIn()).isBetween(Duration.ofSeconds(least), Duration.ofSeconds(most));
    api.answer(_ -> Answer.OK);
    soon()
        .until(() -> {
          engine.retryNow();
          return api.taken().size() == 1;
        });
  }

  @Test
  void anItemThatTheBulkReplyRefusesIsTheOnlyDeadLetterAndNothingIsResent() {
    start(SINGLE + ",'bulk':{'url':'API/many','failures':'errors.index'}");
    api.answer(_ -> Answer.of(200, "{\"errors\":[{\"index\":1,\"why\":\"No name\"}]}"));
    offerNumbered(3);

    assertThat(deadLetters())
        .singleElement()
        .matches(letter -> letter.parcel().origin() == 1)
        .matches(letter -> letter.refusal().error().contains("No name"));
    assertThat(api.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          errors.index | {'errors':[{'index':2,'v':'other'},{'index':1,'v':'own'}]} | {'index':1,'v':'own'}
          $[bad].at    | [{'at':0,'v':'other'},{'at':1,'bad':true}]                 | {'at':1,'bad':true}
          result.bad   | {'result':{'bad':[1],'taken':['other']}}                   | bulk call.
          $.bad        | {'bad':1,'taken':['other']}                                | bulk call.
          """)
  void aRefusedItemQuotesNothingOfTheOthers(String failures, String reply, String ending) {
    start(SINGLE + ",'bulk':{'url':'API/many','failures':'" + failures + "'}");
    api.answer(_ -> Answer.of(200, reply.replace('\'', '"')));
    offerNumbered(3);

    assertThat(deadLetters().getFirst().refusal().error())
        .endsWith(ending.replace('\'', '"'))
        .doesNotContain("other");
  }

  @Test
  void aSkippedRecordQuotesAReplyOnlyIfItWasSentAlone() {
    start(BULK);
    api.answer(call -> Answer.of(503, call.body()).with("Retry-After", "600"));
    offerNumbered(2);
    trouble();
    engine.skip(n -> n == 0);
    trouble();
    engine.skip(n -> n == 1);

    assertThat(deadLetters())
        .map(letter -> letter.refusal().error())
        .containsExactly(
            "Skipped on request. The API answered 503 at bulk.url.",
            "Skipped on request. The API answered 503 at url. {\"n\":1}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "<html>", "{\"errors\":[{\"index\":3}]}", "{\"errors\":{\"index\":\"b\"}}"})
  void aBulkReplyThatCannotBeReadHolds(String reply) {
    start(SINGLE + ",'bulk':{'url':'API/many','failures':'errors.index'}");
    api.answer(_ -> Answer.of(200, reply));
    offerNumbered(3);

    assertThat(trouble()).matches(Trouble::held).matches(t -> t.error().contains("bulk.failures"));
    assertThat(engine.drain().outcomes()).isEmpty();
  }

  @Test
  void aRecordTooLargeForTheApiIsTheOnlyDeadLetterAndBatchesGoOn() {
    start(BULK);
    api.answer(call -> Answer.of(call.body().length() > 10_000 ? 413 : 200));
    offer(
        IntStream.range(0, 100)
            .mapToObj(n -> "{'text':'" + "x".repeat(n == 40 ? 20_000 : 50) + "'}")
            .toArray(String[]::new));

    assertThat(deadLetters())
        .map(letter -> letter.parcel().origin() + " " + letter.refusal().code())
        .containsExactly("40 too_large");
    offerNumbered(100);
    assertThat(deadLetters()).hasSize(1);
    assertThat(api.calls().getLast().records()).hasSize(100);
  }

  @Test
  void aStatusThatMeansDoneForOneRecordDoesNotDropItsBatch() {
    start(BULK + ",'on-status':{'409':'done'}");
    api.answer(call -> Answer.of(call.body().contains("2") ? 409 : 200));
    offerNumbered(5);

    assertThat(deadLetters()).isEmpty();
    assertThat(api.takenRecords()).<Object>map(r -> r.get("n")).containsExactly(0L, 1L, 3L, 4L);
  }

  @Test
  void aReplyThatStallsInItsBodyTimesOutAndTheCallIsRepeatedUnderTheSameKey() {
    start(SINGLE + ",'timeout':'500ms'");
    api.answer(_ -> api.calls().isEmpty() ? new Answer(200, "{", Map.of(), true) : Answer.OK);
    offerNumbered(1);

    assertThat(deadLetters()).isEmpty();
    assertThat(api.calls())
        .hasSizeGreaterThan(1)
        .allMatch(call -> call.headers().getFirst("Idempotency-Key").equals("id-0"));
  }

  @Test
  void aSecretIsTrimmedAndNeverQuotedEvenWhenTheApiRepeatsIt() {
    start("'url':'API/one?k=${WEIR_SECRET_K}','headers':{'Authorization':'Key ${WEIR_SECRET_K}'}");
    api.answer(call -> Answer.of(400, call.path() + call.headers().get("Authorization")));
    offerNumbered(1);

    assertThat(deadLetters().getFirst().refusal().error()).endsWith("/one?k=***[Key ***]");
    assertThat(api.calls().getFirst().headers().getFirst("Authorization"))
        .isEqualTo("Key " + SECRET);
  }

  @Test
  void aTokenIsSharedRenewedWhenWithdrawnAndAFailureToGetOneHolds() {
    start(
        SINGLE
            + ",'oauth2':{'token-url':'API/token','client-id':'weir','client-auth':'body',"
            + "'client-secret':'${WEIR_SECRET_K}'}");
    api.answer(call -> Answer.of(400, "Bad client " + call.body()));
    offerNumbered(3);
    assertThat(trouble().error()).contains("oauth2.token-url", "client_secret=***");
    assertThat(trouble().held()).isTrue();

    var issued = new AtomicInteger();
    api.answer(call -> {
      if (call.path().equals("/token")) {
        return Answer.of(200, "{\"access_token\":\"t" + issued.incrementAndGet() + "\"}");
      }
      var valid = call.body().contains("0") ? "Bearer t1" : "Bearer t2";
      return Answer.of(valid.equals(call.headers().getFirst("Authorization")) ? 200 : 401);
    });

    assertThat(deadLetters()).isEmpty();
    assertThat(issued).hasValue(2);
  }

  @Test
  void roomRunsOutWhileTheApiIsAwayAndAStopHandsEverythingBack() {
    start(BULK);
    api.answer(_ -> Answer.of(503));
    while (engine.hasRoom()) {
      offer("{'text':'" + "x".repeat(100_000) + "'}");
    }

    assertThat(offered).isBetween(50, 100);
    assertThat(engine.stop(Duration.ofSeconds(30)))
        .map(Parcel::origin)
        .isEqualTo(IntStream.range(0, offered).boxed().toList());
  }

  @Test
  void aStopWaitsForARetryThatIsUnderWay() {
    start(SINGLE);
    api.answer(_ -> {
      api.takeForEachCall(Duration.ofMillis(api.calls().isEmpty() ? 0 : 500));
      return api.calls().isEmpty() ? Answer.of(503) : Answer.OK;
    });
    offerNumbered(1);
    soon().until(() -> api.calls().size() == 2);

    assertThat(engine.stop(Duration.ofMinutes(1))).isEmpty();
    assertThat(deadLetters()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aPauseWhileATokenIsFetchedWithholdsTheCallOrItsResendWithoutAFailure(int pausingToken) {
    start(SINGLE + ",'oauth2':{'token-url':'API/token','client-id':'weir','client-secret':'s'}");
    var issued = new AtomicInteger();
    api.answer(call -> {
      if (!call.path().equals("/token")) {
        return Answer.of(issued.get() < pausingToken ? 401 : 200);
      }
      if (issued.incrementAndGet() == pausingToken) {
        engine.allowUntil(System.nanoTime());
      }
      return Answer.of(200, "{\"access_token\":\"t" + issued + "\"}");
    });
    offerNumbered(1);
    soon().until(() -> issued.get() == pausingToken);

    soon()
        .during(Duration.ofMillis(300))
        .atMost(Duration.ofSeconds(10))
        .until(() -> api.taken().stream().allMatch(call -> call.path().equals("/token")));
    assertThat(engine.trouble()).isEmpty();
    engine.allowUntil(System.nanoTime() + Duration.ofHours(1).toNanos());
    assertThat(deadLetters()).isEmpty();
    assertThat(api.taken().getLast().path()).isEqualTo("/one");
  }
}
