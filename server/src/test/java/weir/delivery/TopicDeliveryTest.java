package weir.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.engine.testing.FakeApi.Answer;
import weir.engine.testing.FakeApi.Call;
import weir.log.Topics;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.TestBroker;
import weir.testing.WeirProcess;

/// Deliveries of other programs' topics.
final class TopicDeliveryTest {
  private static TestBroker broker;
  private static Admin admin;
  private static KafkaProducer<String, String> producer;
  private static Installation site;
  private static WeirProcess weir;

  private final Subject it = new Subject(weir.api());

  @BeforeAll
  static void start() {
    broker =
        TestBroker.start(
            Map.of(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true"));
    site = Setup.EMBEDDED.install().with("--kafka", broker.address()).with("--partitions", "1");
    weir = site.serve("--log-retention", "1s");
    admin = broker.admin();
    producer = broker.producer(Map.of("compression.type", "lz4", "batch.size", 1 << 18));
  }

  @AfterEach
  void closeApi() {
    it.close();
  }

  @AfterAll
  static void stop() throws IOException {
    producer.close();
    admin.close();
    site.close();
    broker.close();
  }

  private void createTopic(int partitions) throws Exception {
    admin.createTopics(List.of(new NewTopic(it.name, partitions, (short) 1))).all().get();
  }

  private void send(String key, String value) {
    var _ = producer.send(new ProducerRecord<>(it.name, key, value));
  }

  private void produce(int from, int to) {
    IntStream.range(from, to).forEach(n -> send("key-" + n % 50, Subject.payload(n)));
    producer.flush();
  }

  private static void forbid(String topic) throws Exception {
    var resource = new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL);
    var entry = new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.DENY);
    admin.createAcls(List.of(new AclBinding(resource, entry))).all().get();
    eventually()
        .untilAsserted(() ->
            assertThatThrownBy(() -> admin.describeTopics(List.of(topic)).allTopicNames().get())
                .hasCauseInstanceOf(TopicAuthorizationException.class));
  }

  private void trickle(int from, int to) {
    for (int n = from; n < to; n++) {
      produce(n, n + 1);
      it.await("delivered", n + 1);
    }
  }

  @Test
  void aTrickleGoesOneByOneABurstInBulkAndTheNextTrickleOneByOneAgain() throws Exception {
    createTopic(4);
    it.target.takeForEachCall(Duration.ofMillis(100));
    it.apply(
        """
        deliveries:
          NAME: {topic: NAME, url: API/one, bulk: {url: API/many, max-records: 2500}, concurrency: 4}
        """);

    trickle(0, 3);
    produce(3, 500_003);
    it.await("delivered", 500_003);
    int callsSoFar = it.target.calls().size();
    trickle(500_003, 500_006);

    var paths = it.target.calls().stream().map(Call::path).toList();
    assertThat(paths.subList(0, 3)).containsOnly("/one");
    assertThat(paths.subList(3, callsSoFar)).contains("/many").hasSizeLessThan(5000);
    assertThat(paths.subList(callsSoFar, paths.size())).containsExactly("/one", "/one", "/one");
    assertThat(it.taken().size()).isEqualTo(500_006);
    it.assertAllCameInOrderPerKey(500_006);
    assertThat(it.status().get("history").values())
        .anyMatch(period -> period.get("largestBatch").asInt() == 2500);
  }

  @Test
  void aBacklogLargerThanTheHeapWaitsOutARunOf503sAndArrivesWhole() throws Exception {
    createTopic(1);
    it.target.answer(_ -> Answer.of(503));
    it.deliver("topic: NAME, body: '{\"n\": n}', max-backoff: 20ms");
    var padding = "x".repeat(200_000);
    IntStream.range(0, 3000)
        .forEach(n -> send("key", "{\"n\":" + n + ",\"p\":\"" + padding + "\"}"));
    producer.flush();

    eventually().until(() -> it.status().at("/blocking/attempts").asInt(0) > 100);
    it.target.answer(_ -> Answer.OK);

    assertThat(it.await("lag", 0).get("deadLettered").asInt()).isZero();
    assertThat(it.taken()).isEqualTo(IntStream.range(0, 3000).boxed().toList());
  }

  @Test
  void nullsAreCountedGarbageIsADeadLetterAndAnAbortedMessageIsNeverSent() throws Exception {
    it.deliver("topic: NAME");
    assertThat(it.status().get("lastError").asString()).contains("does not exist");
    createTopic(1);
    send("a", null);
    send("a", "{\"n\":");
    send("a", "{\"schema\":{},\"payload\":{\"n\":0}}");
    producer.flush();
    try (var transactions = broker.producer(Map.of("transactional.id", it.name))) {
      transactions.initTransactions();
      for (int n = 1; n <= 3; n++) {
        transactions.beginTransaction();
        transactions.send(new ProducerRecord<>(it.name, "a", Subject.payload(n))).get();
        if (n == 2) {
          transactions.abortTransaction();
        } else {
          transactions.commitTransaction();
        }
      }
    }

    it.await("delivered", 3);
    var status = it.await("lag", 0);
    assertThat(it.taken()).containsExactly(0, 1, 3);
    assertThat(status.get("skipped").asInt()).isEqualTo(1);
    assertThat(status.get("lost").asInt()).isZero();
    assertThat(it.weir.deadLetters("delivery=" + it.name))
        .map(letter -> letter.get("code").asString() + " " + letter.get("source").asString())
        .containsExactly("not_json *");
    assertThat(it.weir.deadLetters("source=d*")).isEmpty();
  }

  @Test
  void aChangeThatFailsLeavesADeliveryWhereItWasAndOneThatWorksStartsItAfresh() throws Exception {
    createTopic(1);
    produce(0, 2);
    it.deliver("topic: NAME");
    it.await("delivered", 2);
    it.order("pause");
    forbid("forbidden");

    var moved = "deliveries: {%s: {topic: other, url: '%s'}".formatted(it.name, it.target.url("/"));
    var second = ", second: {topic: forbidden, url: '" + it.target.url("/") + "'}";
    it.weir.put("/api/pipeline", moved + second + "}").expect(503);
    assertThat(it.status().get("state").asString()).isEqualTo("paused");
    assertThat(it.status().get("lag").asInt()).isZero();

    it.apply(moved + "}");
    assertThat(it.status().get("state").asString()).isEqualTo("running");
    assertThat(it.status().get("delivered").asInt()).isZero();
    assertThat(it.taken()).containsExactly(0, 1);
  }

  @Test
  void aTopicThatCannotBeReadHidesOnlyItsOwnLag() throws Exception {
    createTopic(1);
    it.apply(
        """
        deliveries:
          first: {topic: withdrawn, url: API/one}
          NAME: {topic: NAME, url: API/one}
        """);
    forbid("withdrawn");

    assertThat(it.weir.get("/api/deliveries").expect(200).get("deliveries").values())
        .map(delivery -> delivery.get("lag").toString())
        .containsExactly("null", "0");
  }

  @Test
  void weirTrimsWhatAPausedDeliveryHasPassedAndNothingMore() {
    it.deliver("sources: NAME");
    it.ingest(0, 1);
    it.await("delivered", 1);
    it.order("pause");
    it.ingest(1, 3);

    // Once a later message has been trimmed, the waiting ones were old enough to go too.
    it.weir.ingest("later", Subject.payload(0));
    eventually().until(() -> oldest(Topics.RAW) >= 4 && oldest(Topics.PROCESSED) >= 1);
    it.order("resume");

    assertThat(it.await("lag", 0).get("lost").asInt()).isZero();
    assertThat(it.taken()).containsExactly(0, 1, 2);
  }

  private static long oldest(String topic) throws Exception {
    var partition = new TopicPartition(topic, 0);
    var offsets = admin.listOffsets(Map.of(partition, OffsetSpec.earliest()));
    return offsets.partitionResult(partition).get().offset();
  }

  @Test
  void aStoppedDeliveryKeepsItsPlaceWithoutKafkasOffsetsAndReportsWhatWasTrimmedMeanwhile()
      throws Exception {
    createTopic(1);
    produce(0, 2);
    it.deliver("topic: NAME, start: latest");
    produce(2, 4);
    it.await("delivered", 2);
    assertThat(weir.stop()).isIn(0, 143);
    produce(4, 10);
    admin
        .deleteRecords(Map.of(new TopicPartition(it.name, 0), RecordsToDelete.beforeOffset(7)))
        .all()
        .get();
    weir.restart();

    var status = it.await("delivered", 5);
    assertThat(it.taken()).containsExactly(2, 3, 7, 8, 9);
    assertThat(status.get("lost").asInt()).isEqualTo(3);
    assertThat(status.get("lastError").asString()).contains("Gap: 3 offsets");
    assertThat(admin.listGroups().all().get())
        .noneMatch(group -> group.groupId().contains(it.name));
  }
}
