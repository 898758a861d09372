package weir.log.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static weir.log.Reading.patiently;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.fault.Outage;
import weir.log.AppendFailed;
import weir.log.AppendFailed.Kind;
import weir.log.Outgoing;
import weir.log.Reading;
import weir.log.Topics;
import weir.record.Position;
import weir.testing.TestBroker;
import weir.value.Bytes;

class BrokerOutageTest {
  private final TestBroker broker = TestBroker.start();
  private final KafkaLog log = open(Set.of(Topics.RAW));

  @AfterEach
  void close() {
    log.close();
    broker.close();
  }

  private KafkaLog open(Set<String> topics) {
    return KafkaLog.open(
        new KafkaSettings(broker.clientProperties(), 1, false, false, false, topics));
  }

  private CompletableFuture<List<Position>> append(int copies, String value) {
    return log.append(
        Collections.nCopies(copies, new Outgoing(Topics.RAW, "k", Bytes.utf8(value))));
  }

  private static Kind failure(CompletableFuture<?> append) {
    return ((AppendFailed) catchThrowable(append::join).getCause()).kind();
  }

  private void awaitRecovery() {
    patiently().ignoreExceptions().untilAsserted(log::check);
  }

  @Test
  void refusesAppendsWithNothingLoggedWhileTheBrokerIsAwayAndThenCarriesOn() {
    append(1, "before").join();
    try (var reading = new Reading(log.subscribe(Topics.RAW, "g")).untilMessages(1)) {
      broker.stop();
      patiently().until(() -> catchThrowable(log::check) instanceof Outage);

      var refused = append(1, "refused");
      assertThat(refused).isDone();
      assertThat(failure(refused)).isEqualTo(Kind.UNREACHABLE);
      assertThat(reading.poll()).isEmpty();
      assertThatThrownBy(() -> log.extents(Topics.RAW)).isInstanceOf(Outage.class);

      try (var withoutTopics = open(Set.of())) {
        broker.restart();
        patiently().ignoreExceptions().untilAsserted(withoutTopics::check);
      }
      awaitRecovery();
      append(1, "after").join();
      assertThat(reading.untilMessages(2).values()).containsExactly("before", "after");
    }
  }

  @Test
  void admitsOneHugeAppendButNoMoreUntilItIsConfirmed() {
    var huge = append(400_000, "{}");
    var next = append(1, "next");

    assertThat(failure(next)).isEqualTo(Kind.OVERLOADED);
    assertThat(huge.join()).hasSize(400_000);
    assertThat(append(1, "later").join().getFirst().offset()).isEqualTo(400_000);
  }

  @Test
  void readsAReplacedBrokerFromItsStartUnderANewId() {
    var old = append(5, "old").join().getFirst().partition();
    try (var reading = new Reading(log.subscribe(Topics.RAW, "g")).untilMessages(5)) {
      broker.replace();
      patiently()
          .ignoreExceptions()
          .until(() -> append(10, "new").join().getFirst().partition(), now -> !now.equals(old));

      reading.untilMessages(15);

      var fresh = reading.messages().get(5).position();
      assertThat(fresh.partition()).isNotEqualTo(old);
      assertThat(fresh.offset()).isZero();
      assertThat(reading.subscription.assigned()).containsExactly(fresh.partition());
    }
  }
}
