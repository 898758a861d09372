package weir.log.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.log.Reading.patiently;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.fault.BadSetup;
import weir.log.Extent;
import weir.log.Log;
import weir.log.LogContract;
import weir.log.Outgoing;
import weir.log.Reading;
import weir.testing.TestBroker;
import weir.value.Bytes;

class ClusterLogTest extends LogContract {
  private static TestBroker broker;
  private static Admin admin;

  private final String foreign = "foreign-" + topic;

  @BeforeAll
  static void startBroker() {
    broker =
        TestBroker.start(
            Map.of("log.retention.check.interval.ms", "200", "log.initial.task.delay.ms", "0"));
    admin = broker.admin();
  }

  @AfterAll
  static void stopBroker() {
    admin.close();
    broker.close();
  }

  @Override
  protected Log open(String name) {
    return open(name, false, false);
  }

  private static Log open(String name, boolean acceptRetention, boolean trimForeign) {
    return KafkaLog.open(
        new KafkaSettings(
            broker.clientProperties(), 2, false, acceptRetention, trimForeign, Set.of(name)));
  }

  @Override
  protected KafkaProducer<String, String> outsider(Map<String, ?> settings) {
    return broker.producer(settings);
  }

  @Override
  protected Admin admin() {
    return broker.admin();
  }

  private void create(String name, Map<String, String> config) throws Exception {
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1).configs(config))).all().get();
    patiently().until(() -> !log.extents(name).isEmpty());
  }

  private static String setting(String topic, String name) throws Exception {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return admin.describeConfigs(List.of(resource)).all().get().get(resource).get(name).value();
  }

  @Test
  void refusesARetentionLimitWithTheCommandThatLiftsItUnlessItIsAccepted() throws Exception {
    create(foreign, Map.of("retention.bytes", "1000000"));

    assertThatThrownBy(() -> open(foreign))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("--accept-topic-retention")
        .hasMessageEndingWith(
            "kafka-configs.sh --bootstrap-server %s --alter --topic %s --add-config %s",
            broker.address(), foreign, "retention.ms=-1,retention.bytes=-1");
    open(foreign, true, false).close();
  }

  @Test
  void neverAcceptsCompaction() throws Exception {
    create(foreign, Map.of("cleanup.policy", "compact"));

    assertThatThrownBy(() -> open(foreign, true, false))
        .isInstanceOf(BadSetup.class)
        .hasMessageEndingWith("--add-config cleanup.policy=delete");
  }

  @Test
  void worksWithinTheSmallerMessageSizeOfAnExistingTopic() throws Exception {
    create(foreign, Map.of("retention.ms", "-1", "max.message.bytes", "20000"));
    try (var small = open(foreign)) {
      var random = new Random(1);
      var messages =
          IntStream.range(0, 40)
              .mapToObj(i -> new byte[i % 2 == 0 ? small.maxMessageBytes(foreign) : 10])
              .peek(random::nextBytes)
              .map(value -> new Outgoing(foreign, null, Bytes.of(value)))
              .toList();

      assertThat(small.maxMessageBytes(foreign)).isBetween(19_000, 20_000);
      assertThat(small.append(messages).join()).hasSize(40);
    }
  }

  @Test
  void trimsATopicThatItDidNotCreateOnlyWhenToldTo() throws Exception {
    create(foreign, Map.of("retention.ms", "-1"));
    for (boolean told : List.of(false, true)) {
      try (var other = open(foreign, false, told)) {
        var last = other.append(List.of(new Outgoing(foreign, "k", Bytes.utf8("v")))).join();
        var partition = last.getFirst().partition();

        other.trim(foreign, Map.of(partition, 9L), Instant.now().plusSeconds(60), Set.of());

        assertThat(other.extents(foreign).get(partition).start()).isEqualTo(told ? 2 : 0);
      }
    }
  }

  @Test
  void freesTheDiskOfAnIdleTopicOnceAllOfItIsTrimmed() throws Exception {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var producersTime = new ConfigEntry("message.timestamp.type", "CreateTime");
    var change = List.of(new AlterConfigOp(producersTime, AlterConfigOp.OpType.SET));
    admin.incrementalAlterConfigs(Map.of(resource, change)).all().get();
    patiently().until(() -> setting(topic, producersTime.name()).equals(producersTime.value()));
    try (var producer = outsider(Map.of())) {
      long longAgo = Instant.now().minusSeconds(86_400).toEpochMilli();
      producer.send(new ProducerRecord<>(topic, 0, longAgo, "k", "x".repeat(100_000))).get();
    }
    var partition = log.extents(topic).keySet().stream().filter(p -> p.number() == 0).findAny();
    assertThat(bytesOnDisk()).isGreaterThan(100_000);

    for (long passed : List.of(1L, 2L)) {
      var before = Instant.now().minusSeconds(7_200);
      log.trim(topic, Map.of(partition.orElseThrow(), passed), before, Set.of());
    }

    patiently().until(() -> bytesOnDisk() < 1_000);
    assertThat(log.extents(topic)).containsEntry(partition.orElseThrow(), new Extent(1, 2));
    append("after");
    try (var reading = new Reading(log.read(topic)).untilMessages(1)) {
      assertThat(reading.values()).containsExactly("after");
    }
  }

  private long bytesOnDisk() throws InterruptedException, ExecutionException {
    var folders = admin.describeLogDirs(List.of(1)).allDescriptions().get().get(1);
    return folders
        .values()
        .iterator()
        .next()
        .replicaInfos()
        .get(new TopicPartition(topic, 0))
        .size();
  }

  @Test
  void sharesPartitionsInAGroupAndAsksAgainWhereToStartOneThatComesBack() {
    try (var first = new Reading(log.subscribe(topic, topic))) {
      first.until(() -> first.subscription.assigned().size() == 2);
      try (var second = new Reading(log.subscribe(topic, topic))) {
        second.until(() -> first.poll().isEmpty() && !second.subscription.assigned().isEmpty());

        assertThat(first.subscription.assigned())
            .hasSize(1)
            .doesNotContainAnyElementsOf(second.subscription.assigned());
      }

      first.until(() -> first.subscription.assigned().size() == 2);
      assertThat(first.subscription.unpositioned()).hasSize(1);
    }
  }

  @Test
  void picksUpATopicThatComesLateAndPartitionsThatAreAdded() throws Exception {
    try (var reading = new Reading(log.read(foreign));
        var member = new Reading(log.subscribe(foreign, foreign))) {
      assertThat(reading.poll()).isEmpty();
      create(foreign, Map.of());
      reading.until(() -> reading.subscription.assigned().size() == 1);
      member.until(() -> member.subscription.assigned().size() == 1);

      admin.createPartitions(Map.of(foreign, NewPartitions.increaseTo(3))).all().get();

      reading.until(() -> reading.subscription.assigned().size() == 3);
      member.until(() -> member.subscription.assigned().size() == 3);
    }
  }

  @Test
  void makesADeletedTopicAgainAndReadsItFromItsStartUnderANewId() throws Exception {
    var old = append(Collections.nCopies(5, "old").toArray(String[]::new)).getFirst().partition();
    try (var reading = new Reading(log.subscribe(topic, topic)).untilMessages(5)) {
      admin.deleteTopics(List.of(topic)).all().get();

      // More than before, so that the reader's old offset is a valid one in the new topic too.
      var values = IntStream.range(0, 10).mapToObj(i -> "new" + i).toArray(String[]::new);
      var positions = patiently().ignoreExceptions().until(() -> append(values), _ -> true);
      reading.until(() ->
          reading.messages().stream().anyMatch(m -> m.position().equals(positions.getLast())));

      assertThat(positions).noneMatch(position -> position.partition().equals(old));
      assertThat(reading.messages())
          .filteredOn(message -> message.position().partition().topicId().equals(old.topicId()))
          .hasSize(5);
      assertThat(reading.values()).containsSequence(values);
      assertThat(setting(topic, "retention.ms")).isEqualTo("-1");
      assertThat(log.extents(topic)).hasSize(2);
    }
  }
}
