package weir.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.engine.testing.FakeApi;
import weir.engine.testing.FakeApi.Answer;
import weir.testing.Setup;
import weir.testing.TestBroker;

/// The packaged plugin in a real Connect worker, on a real broker.
final class ConnectWorkerIT {
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

  private static final String PIPELINE =
      """
      deliveries:
        crm:
          topic: pg.public.contacts
          method: PUT
          url: "API/contacts/{after.id}"
          body: after
          delete: {when: 'op = "d"', url: "API/contacts/{before.id}"}
          bulk: {url: API/batch}
          concurrency: 4
      """;

  private static TestBroker broker;
  private static Admin admin;
  private static ConnectWorker worker;

  private final FakeApi api = new FakeApi();

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    broker = TestBroker.start();
    admin = broker.admin();
    worker = new ConnectWorker(broker.address(), folder);
    worker.awaitReady();
  }

  @AfterEach
  void closeApi() {
    api.close();
  }

  @AfterAll
  static void stop() {
    worker.close();
    admin.close();
    broker.close();
  }

  private static ConditionFactory soon() {
    return await().atMost(Duration.ofMinutes(2));
  }

  @Test
  void aTableReachesTheApiThroughDebeziumAlikeByThePluginAndByWeir() throws Exception {
    admin.createTopics(List.of(new NewTopic(ContactsTable.TOPIC, 3, (short) 1))).all().get();
    try (var table = new ContactsTable();
        var byPlugin = new ContactsApi();
        var byWeir = new ContactsApi();
        var site = Setup.EMBEDDED.install()) {
      table.run("insert into contacts select n, 'first ' || n from generate_series(1, 1000) n");
      byPlugin.http.takeForEachCall(Duration.ofMillis(20));
      try {
        worker.put("postgres", table.debezium());
        worker.put(
            "crm",
            sink(
                ContactsTable.TOPIC,
                "method",
                "PUT",
                "url",
                byPlugin.http.url("/contacts/{after.id}"),
                "body",
                "after",
                "delete.when",
                "op = \"d\"",
                "delete.url",
                byPlugin.http.url("/contacts/{before.id}"),
                "bulk.url",
                byPlugin.http.url("/batch"),
                "bulk.max-records",
                "500",
                "concurrency",
                "4",
                "consumer.override.max.poll.records",
                "50"));
        soon().until(() -> byPlugin.namesById.size() == 1000);

        table.run(
            "update contacts set name = 'second ' || id where id % 2 = 0",
            "delete from contacts where id % 10 = 0",
            "insert into contacts values (20, 'back again'), (9007199254740993, 'Zoë \"Z\"')",
            "update contacts set name = 'third ' || id where id % 3 = 0 and id < 1000",
            "update contacts set id = 5000 where id = 1");
        var expected = table.namesById();

        soon().untilAsserted(() -> assertThat(byPlugin.namesById).isEqualTo(expected));
        assertThat(byPlugin.bulkSizes()).contains(50).allMatch(size -> size <= 50);

        site.with("--kafka", broker.address())
            .with("--partitions", "1")
            .serve()
            .api()
            .put("/api/pipeline", PIPELINE.replace("API", byWeir.http.url("")))
            .expect(200);
        soon().untilAsserted(() -> assertThat(byWeir.namesById).isEqualTo(expected));
      } finally {
        worker.delete("postgres");
        worker.delete("crm");
      }
    }
  }

  @Test
  void aRefusedRecordFailsTheTaskUntilThereIsADeadLetterTopicForIt() throws Exception {
    produce("orders", 500, n -> "{\"n\":" + n + "}");
    api.answer(call -> call.body().contains(":321}") ? Answer.of(422, "No such thing") : Answer.OK);
    var settings = bulkSink("orders", "errors.tolerance", "all", "errors.log.enable", "true");

    worker.put("orders", settings);
    soon().until(() -> worker.taskStatus("orders").startsWith("FAILED"));
    assertThat(worker.taskStatus("orders")).contains("offset 321", "No such thing");
    assertThat(committed("orders")).isLessThanOrEqualTo(321);

    settings.put("errors.deadletterqueue.topic.name", "refused");
    settings.put("errors.deadletterqueue.topic.replication.factor", "1");
    worker.put("orders", settings);
    soon().until(() -> committed("orders") == 500);

    assertThat(api.takenRecords().stream().map(record -> (Long) record.get("n")).distinct())
        .isEqualTo(LongStream.range(0, 500).filter(n -> n != 321).boxed().toList());
    try (var consumer = broker.consumer(Map.of())) {
      consumer.assign(List.of(new TopicPartition("refused", 0)));
      var letters = new ArrayList<String>();
      soon()
          .pollInSameThread()
          .until(() -> {
            consumer.poll(Duration.ofMillis(200)).forEach(letter -> letters.add(letter.value()));
            return !letters.isEmpty();
          });
      assertThat(letters).containsExactly("{\"n\":321}");
    }
    worker.delete("orders");
  }

  @Test
  void aCallThatOutlastsThePollIntervalCausesNoRebalanceWithABacklogLargerThanTheHeap()
      throws Exception {
    int records = 13 * ConnectWorker.HEAP_MEGABYTES;
    var padding = "x".repeat(100_000);
    produce("slow", records, n -> "{\"n\":" + n + ",\"padding\":\"" + padding + "\"}");
    api.takeForEachCall(Duration.ofSeconds(7));
    api.answer(_ -> Answer.of(503));

    worker.put(
        "slow",
        bulkSink(
            "slow",
            "body",
            "{\"n\": n}",
            "headers.X-Key",
            "not-for-the-log",
            "consumer.override.max.poll.records",
            "50",
            "consumer.override.max.poll.interval.ms",
            "5000"));
    soon().until(() -> !api.calls().isEmpty());
    api.takeForEachCall(Duration.ZERO);
    soon().until(() -> api.calls().size() > 1);
    assertThat(committed("slow")).isZero();
    api.answer(_ -> Answer.OK);
    soon().until(() -> committed("slow") == records);

    assertThat(api.takenRecords().stream().map(record -> (Long) record.get("n")))
        .isEqualTo(LongStream.range(0, records).boxed().toList());
    assertThat(worker.log())
        .contains("The API answered 503")
        .doesNotContain("poll timeout has expired", "not-for-the-log");
    worker.delete("slow");
  }

  @Test
  void theWorkerRefusesAMisspeltSetting() {
    assertThatThrownBy(() -> worker.put("wrong", bulkSink("any", "bulk.max-record", "5")))
        .hasMessageContaining("max-records");
  }

  private Map<String, String> bulkSink(String topic, String... more) {
    var settings = sink(topic, more);
    settings.put("url", api.url("/one"));
    settings.put("bulk.url", api.url("/many"));
    settings.put("key.converter", BYTES);
    settings.put("value.converter", BYTES);
    return settings;
  }

  private static Map<String, String> sink(String topic, String... keysAndValues) {
    var settings = new HashMap<String, String>();
    settings.put("connector.class", "weir.connect.HttpSinkConnector");
    settings.put("topics", topic);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return settings;
  }

  private static void produce(String topic, int count, IntFunction<String> message)
      throws Exception {
    admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
    try (var producer = broker.producer(Map.of("compression.type", "lz4"))) {
      for (int n = 0; n < count; n++) {
        var _ = producer.send(new ProducerRecord<>(topic, message.apply(n)));
      }
    }
  }

  private static long committed(String connector) throws Exception {
    var offsets = admin.listConsumerGroupOffsets("connect-" + connector);
    return offsets.partitionsToOffsetAndMetadata().get().values().stream()
        .mapToLong(OffsetAndMetadata::offset)
        .sum();
  }
}
