package weir.engine;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.engine.Simulation.Answer;
import weir.engine.Simulation.Row;
import weir.engine.Verdict.Blamed;
import weir.engine.Verdict.Failed;
import weir.engine.Verdict.Failed.Kind;
import weir.engine.Verdict.Taken;

final class SchedulerTest {
  private static final Duration CALL = ofMillis(100);
  private static final Refusal REFUSAL = new Refusal("refused", null, "No.");

  private int offered;

  private static Simulation simulate(int concurrency, Function<List<Row>, Verdict> api) {
    return simulate(concurrency, ZERO, api);
  }

  private static Simulation simulate(
      int concurrency, Duration linger, Function<List<Row>, Verdict> api) {
    var pace =
        new Pace(concurrency, ZERO, 500, 1_000_000, false, linger, ofSeconds(30), ofMinutes(10));
    return new Simulation(pace, 1, rows -> new Answer(CALL, api.apply(rows)));
  }

  private void offer(Simulation simulation, int count, IntUnaryOperator keyOf) {
    for (int i = 0; i < count; i++, offered++) {
      simulation.offer(new Row(offered, keyOf.applyAsInt(offered), 100, false));
    }
  }

  private static boolean holds(List<Row> rows, int number) {
    return rows.stream().anyMatch(row -> row.number() == number);
  }

  @Test
  void aLoneRecordGoesAtOnceAndWhatGathersMeanwhileGoesTogether() {
    var simulation = simulate(1, _ -> Taken.ALL);
    offer(simulation, 1, n -> n);
    simulation.runFor(ofMillis(10));
    offer(simulation, 700, n -> n);
    simulation.runToTheEnd();
    offer(simulation, 1, n -> n);
    simulation.runToTheEnd();

    assertThat(simulation.callSizes()).containsExactly(1, 500, 200, 1);
    assertThat(simulation.now).isEqualTo(CALL.multipliedBy(4).toNanos());
  }

  @Test
  void lingerWaitsForCompanyButNotOnceTheBatchIsFull() {
    var simulation = simulate(1, ofSeconds(5), _ -> Taken.ALL);
    offer(simulation, 502, n -> n);
    simulation.runToTheEnd();

    assertThat(simulation.callSizes()).containsExactly(500, 2);
    assertThat(simulation.calls)
        .extracting(Simulation.Call::start)
        .containsExactly(0L, ofSeconds(5).toNanos());
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 16, 100, 1000, 1_000_000})
  void concurrentBatchesStayFullWhenKeysInterleave(int keys) {
    var simulation = simulate(4, _ -> Taken.ALL);
    while (offered < 100_000) {
      offer(simulation, 16_000 - (offered - simulation.outcomes.size()), n -> n % keys);
      simulation.runFor(CALL);
    }

    double limit = 4 * 500.0 * simulation.now / CALL.toNanos();
    assertThat(simulation.outcomes.size() / limit).isGreaterThan(0.95);
  }

  @Test
  void halvingFindsOneBadRecordAmong500InFewCalls() {
    var simulation = simulate(1, rows -> holds(rows, 321) ? new Blamed(REFUSAL, false) : Taken.ALL);
    offer(simulation, 500, n -> n % 7);
    simulation.runToTheEnd();

    assertThat(simulation.deadLetters()).extracting(Row::number).containsExactly(321);
    assertThat(simulation.calls).hasSizeLessThanOrEqualTo(19);
  }

  @Test
  void batchesLearnTheSizeThatTheApiTakes() {
    var simulation = simulate(1, rows -> rows.size() > 100 ? new Blamed(REFUSAL, true) : Taken.ALL);
    offer(simulation, 20_000, n -> n);
    simulation.runToTheEnd();

    assertThat(simulation.deadLetters()).isEmpty();
    assertThat(simulation.calls).hasSizeLessThan(270);
  }

  @Test
  void aRecordThatCrashesTheApiIsSingledOutAndBlocksUntilItIsSkipped() {
    var simulation =
        simulate(1, rows -> holds(rows, 5) ? new Failed(Kind.CRASHED, "500.") : Taken.ALL);
    offer(simulation, 8, _ -> 0);
    simulation.runFor(ofMinutes(30));

    assertThat(simulation.callSizes()).startsWith(8, 8, 8, 4, 4, 4, 4, 2, 2, 2, 1, 1, 1, 1, 1);
    assertThat(simulation.deadLetters()).isEmpty();
    var blocking = simulation.scheduler.trouble(simulation.now).orElseThrow().blocking();
    assertThat(blocking.origin().number()).isEqualTo(5);

    simulation.scheduler.skip(blocking::equals);
    simulation.runFor(ofSeconds(1));

    assertThat(simulation.deadLetters()).containsExactly(blocking.origin());
    assertThat(simulation.outcomes).hasSize(8);
  }

  @Test
  void aSkipSparesARecordWhoseCallInFlightSucceeds() {
    var first = new AtomicBoolean(true);
    var simulation =
        simulate(1, _ -> first.getAndSet(false) ? new Failed(Kind.HOLD, "401.") : Taken.ALL);
    offer(simulation, 3, _ -> 0);
    while (simulation.calls.size() < 2) {
      simulation.runFor(ofMillis(1));
    }
    simulation.scheduler.skip(_ -> true);
    simulation.runToTheEnd();

    assertThat(simulation.outcomes).hasSize(3);
    assertThat(simulation.deadLetters()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"HOLD, 0", "UNAVAILABLE, 10"})
  void aHoldStopsOtherKeysAndARetryDoesNot(Kind kind, int delivered) {
    var simulation = simulate(4, rows -> holds(rows, 0) ? new Failed(kind, "No.") : Taken.ALL);
    offer(simulation, 1, n -> n);
    simulation.runFor(ofSeconds(1));
    offer(simulation, 10, n -> n);
    simulation.runFor(ofMinutes(5));

    assertThat(simulation.outcomes).hasSize(delivered);
  }

  @ParameterizedTest
  @CsvSource({"3, 3", "999999, 600"})
  void retryAfterQuietsEveryCallUpToTheCap(long asked, long waited) {
    var first = new AtomicBoolean(true);
    var throttled = new Failed(Kind.THROTTLED, "429.", "", ofSeconds(asked));
    var simulation = simulate(4, _ -> first.getAndSet(false) ? throttled : Taken.ALL);
    offer(simulation, 1, n -> n);
    simulation.runFor(ofMillis(200));
    offer(simulation, 1, n -> n);
    simulation.runToTheEnd();

    long resumed = CALL.plusSeconds(waited).toNanos();
    assertThat(simulation.calls)
        .extracting(Simulation.Call::start)
        .containsExactly(0L, resumed, resumed);
  }

  @Test
  void backOffGrowsToItsCapAndCanBeEnded() {
    var simulation = simulate(1, _ -> new Failed(Kind.UNAVAILABLE, "503."));
    offer(simulation, 9, n -> n);
    simulation.runFor(ofMinutes(60));

    assertThat(simulation.calls).hasSizeBetween(120, 250);
    assertThat(simulation.callSizes()).containsOnly(9);

    int before = simulation.calls.size();
    simulation.scheduler.retryNow();
    simulation.runFor(ZERO);
    assertThat(simulation.calls).hasSize(before + 1);
  }
}
