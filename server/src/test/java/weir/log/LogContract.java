package weir.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.log.Reading.patiently;

import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weir.record.Position;
import weir.value.Bytes;

/// What every [Log] does. Each test has a topic of its own.
@Timeout(120)
public abstract class LogContract {
  protected final String topic = "t-" + UUID.randomUUID();
  protected Log log;

  protected abstract Log open(String topic);

  /// Another program's producer on the same log.
  protected abstract KafkaProducer<String, String> outsider(Map<String, ?> settings);

  protected abstract Admin admin();

  @BeforeEach
  void openLog() {
    log = open(topic);
  }

  @AfterEach
  void closeLog() {
    log.close();
  }

  protected List<Position> append(String... values) {
    return log.append(Stream.of(values).map(value -> message(Bytes.utf8(value))).toList()).join();
  }

  private Outgoing message(Bytes value) {
    return new Outgoing(topic, "k", value);
  }

  protected Set<String> trimAll(Position upTo) {
    return log.trim(
        topic, Map.of(upTo.partition(), upTo.offset()), Instant.now().plusSeconds(60), Set.of());
  }

  @Test
  void givesBackAMessageAsItWasAppendedAtThePositionItWasGiven() {
    var value = Bytes.utf8("..middle..").slice(2, 8);
    var positions =
        log.append(List.of(new Outgoing(topic, "ключ", value, Map.of("h", "é")))).join();

    try (var reading = new Reading(log.read(topic)).untilMessages(1)) {
      var message = reading.messages().getFirst();
      assertThat(message.position()).isEqualTo(positions.getFirst());
      assertThat(message.key()).hasToString("ключ");
      assertThat(message.value()).hasToString("middle");
      assertThat(message.headers()).isEqualTo(Map.of("h", "é"));
    }
    assertThat(log.extents(topic))
        .containsEntry(positions.getFirst().partition(), new Extent(0, 1));
  }

  @Test
  void keepsTheOrderOfAppendsThatWereNotAwaited() {
    var values = IntStream.range(0, 2_000).mapToObj(String::valueOf).toList();
    var appends = values.stream().map(v -> log.append(List.of(message(Bytes.utf8(v))))).toList();
    appends.forEach(CompletableFuture::join);

    try (var reading = new Reading(log.subscribe(topic, topic)).untilMessages(values.size())) {
      assertThat(reading.values()).isEqualTo(values);
    }
  }

  @Test
  void givesNothingUntilToldWhereToStart() {
    var partition = append("a", "b", "c").getFirst().partition();
    try (var subscription = log.subscribe(topic, topic)) {
      patiently()
          .until(() -> {
            assertThat(subscription.poll(Duration.ofMillis(50))).isEmpty();
            return subscription.unpositioned().contains(partition);
          });
      assertThat(subscription.poll(Duration.ofMillis(300))).isEmpty();

      subscription.seek(partition, 1);

      assertThat(new Reading(subscription).untilMessages(2).values()).containsExactly("b", "c");
    }
  }

  @Test
  void holdsBackAPausedPartitionWithoutLosingItsPlace() {
    var partition = append("a").getFirst().partition();
    try (var reading = new Reading(log.read(topic)).untilMessages(1)) {
      reading.subscription.pause(Set.of(partition));
      append("b");
      assertThat(reading.subscription.poll(Duration.ofMillis(300))).isEmpty();

      reading.subscription.pause(Set.of());

      assertThat(reading.untilMessages(2).values()).containsExactly("a", "b");
    }
  }

  @Test
  void wakingEndsAPollEvenIfThereIsNoTopic() {
    for (var name : List.of(topic, "absent")) {
      try (var reading = new Reading(log.read(name))) {
        reading.until(() -> name.equals("absent") || !reading.subscription.assigned().isEmpty());
        var _ = CompletableFuture.runAsync(reading.subscription::wake);

        assertThat(reading.subscription.poll(Duration.ofDays(1))).isEmpty();
      }
    }
    assertThat(log.extents("absent")).isEmpty();
  }

  @Test
  void takesRandomBytesUpToTheLimitAndRefusesMoreWithNothingLogged() {
    var random = new byte[log.maxMessageBytes(topic)];
    new Random(1).nextBytes(random);
    var largest = Bytes.of(random).slice(1, random.length);
    var small = message(Bytes.utf8("small"));

    assertThatThrownBy(log.append(List.of(small, message(Bytes.of(random))))::join)
        .hasCauseInstanceOf(IllegalArgumentException.class);
    log.append(List.of(small, message(largest), small)).join();

    try (var reading = new Reading(log.read(topic)).untilMessages(3)) {
      assertThat(reading.messages())
          .extracting(Message::value)
          .containsExactly(small.value(), largest, small.value());
    }
    assertThat(random.length).isGreaterThan(4_000_000);
  }

  @Test
  void aPollIsAFewMegabytesHoweverWellTheyCompress() {
    var zeros = message(Bytes.of(new byte[500_000]));
    log.append(Collections.nCopies(100, zeros)).join();

    try (var reading = new Reading(log.read(topic)).untilMessages(100)) {
      assertThat(reading.slices).allSatisfy(s -> assertThat(s.messages()).hasSizeLessThan(16));
      assertThat(reading.messages())
          .extracting(message -> (int) message.position().offset())
          .isEqualTo(IntStream.range(0, 100).boxed().toList());
    }
  }

  @Test
  void passesOverAbortedMessagesAndMarkersWithoutAGap() {
    try (var producer = outsider(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      for (var value : List.of("A", "B", "C")) {
        producer.beginTransaction();
        var _ = producer.send(new ProducerRecord<>(topic, 0, null, value));
        producer.flush();
        if (value.equals("B")) {
          producer.abortTransaction();
        } else {
          producer.commitTransaction();
        }
      }
    }

    try (var reading = new Reading(log.read(topic))) {
      reading.until(() -> reading.slices.stream().anyMatch(slice -> slice.next() == 6));

      assertThat(reading.values()).containsExactly("A", "C");
      var bounds = new ArrayList<>(List.of(0L));
      for (var slice : reading.slices) {
        assertThat(slice.from()).isEqualTo(bounds.getLast());
        assertThat(slice.lost()).isZero();
        bounds.add(slice.next());
      }
    }
  }

  @Test
  void countsWhatWasTrimmedAsLostOnlyForAReaderThatAskedForIt() {
    var fourth = append("a", "b", "c", "d").getLast();
    trimAll(fourth);

    try (var oldest = new Reading(log.read(topic)).untilMessages(1);
        var behind = new Reading(log.read(topic))) {
      behind.until(() -> !behind.subscription.assigned().isEmpty());
      behind.subscription.seek(fourth.partition(), 1);
      behind.untilMessages(1);

      assertThat(oldest.slices)
          .containsExactly(new Slice(fourth.partition(), 3, 4, oldest.messages(), 0, 0));
      assertThat(behind.slices.getFirst())
          .isEqualTo(new Slice(fourth.partition(), 1, 3, List.of(), 2, Subscription.NO_EPOCH));
      assertThat(behind.values()).containsExactly("d");
    }
  }

  @Test
  void goesBackRatherThanSkipWhenTheLogEndsBeforeThePosition() {
    var partition = append("a").getFirst().partition();
    try (var reading = new Reading(log.read(topic))) {
      reading.until(() -> !reading.subscription.assigned().isEmpty());
      reading.subscription.seek(partition, 50);

      assertThat(reading.untilMessages(1).values()).containsExactly("a");
      assertThat(reading.slices.getFirst())
          .isEqualTo(new Slice(partition, 50, 0, List.of(), 0, Subscription.NO_EPOCH));
    }
  }

  @Test
  void trimsNothingYoungNorAnythingThatAnotherGroupHasYetToRead() {
    var partition = append("a", "b", "c").getFirst().partition();
    var passed = Map.of(partition, 3L);
    log.trim(topic, passed, Instant.now().minusSeconds(600), Set.of());
    assertThat(log.extents(topic)).containsEntry(partition, new Extent(0, 3));

    var group = "slow-" + topic;
    try (var slow = new Reading(log.subscribe(topic, group)).untilMessages(3);
        var admin = admin()) {
      slow.subscription.report(Map.of(partition, 1L));
      slow.until(() ->
          !Futures.getUnchecked(
                  admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
              .isEmpty());
    }
    assertThat(trimAll(partition.at(3))).containsExactly(group);
    assertThat(log.extents(topic)).containsEntry(partition, new Extent(1, 3));

    assertThat(log.trim(topic, passed, Instant.now().plusSeconds(60), Set.of(group))).isEmpty();
    assertThat(log.extents(topic)).containsEntry(partition, new Extent(3, 3));
  }
}
