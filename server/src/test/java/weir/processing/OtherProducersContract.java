package weir.processing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Api.JSON;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import weir.log.Headers;
import weir.log.Topics;
import weir.record.Counts;
import weir.testing.Api;
import weir.testing.Eventually;

/// Whatever another program writes to the raw topic gets one fate.
interface OtherProducersContract {
  Api api();

  String brokers();

  @Test
  default void whatIsNoEnvelopeBecomesADeadLetterAndKeepsItsBytes() {
    var noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    produce(
        null,
        new byte[] {(byte) 0xFF, (byte) 0xFE},
        utf8("[1]"),
        noise,
        envelope("after", "good", "{\"n\":1}"));

    var letters = api().deadLetters("source=*&code=bad_envelope").reversed();
    assertThat(letters).hasSize(4);
    assertThat(letters.get(0).get("originalRecord").isNull()).isTrue();
    assertThat(letters.get(1).get("originalBase64").asString()).isEqualTo("//4=");
    assertThat(letters.get(2).get("originalRecord")).isEqualTo(JSON.readTree("[1]"));
    assertThat(letters.get(3).get("originalBase64").binaryValue()).isEqualTo(noise);
    assertThat(api().counts("after")).isEqualTo(new Counts(1, 0, 0, 0, 0));
  }

  @Test
  default void aRepeatedIdIsADuplicateOnlyIfItsPayloadIsTheSame() {
    produce(envelope("repeats", "x", "{\"a\":1,\"b\":2}"));
    produce(
        envelope("repeats", "a", "{\"n\":1}"),
        envelope("repeats", "x", "{ \"b\": 2.0, \"a\": 1 }"),
        envelope("repeats", "b", "{\"n\":2}"),
        envelope("repeats", "x", "{\"a\":2,\"b\":1}"),
        envelope("repeats", "x", "{\"a\":2,\"b\":1}"),
        envelope("elsewhere", "x", "{\"n\":3}"));

    assertThat(api().counts("repeats")).isEqualTo(new Counts(3, 2, 0, 1, 0));
    assertThat(api().deadLetters("source=repeats"))
        .extracting(letter -> letter.get("code").asString())
        .containsExactly("id_conflict");
    assertThat(api().counts("elsewhere").stored()).isEqualTo(1);
  }

  @Test
  default void aDeadLetterCannotFailOnItsOwnText() {
    api().put("/api/pipeline", "sources: {odd: {steps: [require: $error(why)]}}").expect(200);
    produce(
        envelope("odd", "nul\\u0000", "{\"n\":1}"),
        envelope("odd", "half\\ud83d", "{\"n\":1}"),
        envelope(
            "odd",
            "é".repeat(1000),
            "{\"why\":\"\\u0000\\ud83d" + "long ".repeat(200_000) + "\"}"));

    var letters = api().deadLetters("source=odd").reversed();
    assertThat(letters)
        .extracting(letter -> letter.get("recordId").asString().substring(0, 4))
        .containsExactly("nul\\", "half", "éééé");
    assertThat(letters.getLast().get("error").asString()).hasSizeLessThan(2100);
    assertThat(letters.getLast().at("/originalRecord/payload/why").asString()).hasSize(1_000_002);
    assertThat(api().get("/api/dead-letters/groups?source=odd").expect(200).get("groups"))
        .hasSize(2);
    api().get("/api/dead-letters/" + letters.getFirst().get("id").asString()).expect(200);
  }

  @Test
  default void anIdTooLongToQuoteDoesNotHoldUpItsPartition() {
    produce(
        envelope("lengthy", "x".repeat(2_500_000), "{}"), envelope("lengthy", "y", "{\"n\":1}"));

    assertThat(api().counts("lengthy")).isEqualTo(new Counts(1, 0, 0, 1, 0));
  }

  @Test
  default void aDeletionKeepsOutCopiesOfWhatItDeletedAndNothingElse() {
    produce(envelope("purged", "a", "{\"n\":1}"), envelope("purged", "b", "{\"n\":1}"));
    api().post("/api/deletions", "{\"source\":\"purged\",\"all\":true}").expect(200);

    try (var producer = producer(Map.of())) {
      var retry =
          new ProducerRecord<byte[], byte[]>(
              Topics.RAW, 0, null, envelope("purged", "never logged", "{\"n\":1}"));
      retry.headers().add(Headers.RETRY, utf8("1"));
      var _ = producer.send(retry);
    }
    produce(envelope("purged", "a", "{\"n\":1}"), envelope("purged", "b", "{\"n\":2}"));

    assertThat(api().export("purged"))
        .extracting(record -> record.get("recordId").asString())
        .containsExactly("b", "never logged");
    assertThat(api().counts("purged")).isEqualTo(new Counts(4, 1, 0, 0, 2));
  }

  @Test
  default void anAbortedTransactionLeavesNoTrace() {
    try (var producer = producer(Map.of("transactional.id", "other-program"))) {
      producer.initTransactions();
      for (var id : List.of("A", "B", "C")) {
        producer.beginTransaction();
        var _ =
            producer.send(
                new ProducerRecord<>(Topics.RAW, 0, null, envelope("transacted", id, "{\"n\":1}")));
        producer.flush();
        if (id.equals("B")) {
          producer.abortTransaction();
        } else {
          producer.commitTransaction();
        }
      }
    }

    Eventually.eventually()
        .until(() ->
            api().counts("transacted").stored() == 2
                && api().get("/api/status").json().get("lag").asInt(-1) == 0);
    assertThat(api().export("transacted"))
        .extracting(record -> record.get("recordId").asString())
        .containsExactly("A", "C");
    assertThat(api().get("/api/status").expect(200).get("lost").asInt()).isZero();
  }

  @Test
  default void aFirstAttemptThatItsRetryOvertookGetsNoSecondFateFromNewRules() {
    api().put("/api/pipeline", "sources: {overtaken: {steps: [require: n > 1]}}").expect(200);
    api().ingest("overtaken", "{\"n\":1}", "Idempotency-Key", "overtaken");
    api().ingest("overtaken", "{\"n\":1}", "Idempotency-Key", "overtaken");
    api().put("/api/pipeline", "sources: {}").expect(200);

    produce(utf8(api().get("/api/ingestion/latest/overtaken").text()));

    assertThat(api().counts("overtaken")).isEqualTo(new Counts(0, 2, 0, 1, 0));
  }

  private void produce(byte[]... messages) {
    try (var producer = producer(Map.of())) {
      for (var message : messages) {
        var _ = producer.send(new ProducerRecord<>(Topics.RAW, 0, null, message));
      }
    }
    api().awaitSettled();
  }

  private KafkaProducer<byte[], byte[]> producer(Map<String, String> extras) {
    var settings = new HashMap<String, Object>(extras);
    settings.putAll(Map.of("bootstrap.servers", brokers(), "max.request.size", 4 << 20));
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  private static byte[] envelope(String source, String id, String payload) {
    return utf8(
        "{\"recordId\":\"%s\",\"source\":\"%s\",\"payload\":%s,\"ingestedAt\":\"1969-07-20T20:17:40Z\"}"
            .formatted(id, source, payload));
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
