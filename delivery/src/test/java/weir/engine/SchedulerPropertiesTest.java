package weir.engine;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.engine.Simulation.Answer;
import weir.engine.Simulation.Row;
import weir.engine.Verdict.Failed;

/// Each seed draws settings, records, their times of arrival and the moods of an API.
final class SchedulerPropertiesTest {
  private static final Refusal REFUSAL = new Refusal("refused", null, "No.");
  private static final int API_LIMIT_BYTES = 900;

  private final List<Row> taken = new ArrayList<>();

  static LongStream seeds() {
    return LongStream.range(0, 300);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whateverTheRepliesEveryGoodRecordArrivesInOrderAndOnlyBadOnesAreDeadLetters(long seed) {
    var random = new SplittableRandom(seed);
    var pace = pace(random);
    var rows = rows(random);
    int outagePercent = random.nextInt(70);
    var simulation =
        new Simulation(
            pace,
            seed,
            call ->
                new Answer(
                    ofMillis(random.nextInt(1, 300)),
                    random.nextInt(100) < outagePercent ? outage(random) : judge(call, random)));
    var positions = new Positions<String>();

    int seen = 0;
    for (var row : rows) {
      simulation.offer(row);
      positions.begin("p", row.number());
      if (random.nextInt(20) == 0) {
        simulation.runFor(ofMillis(random.nextInt(2000)));
        for (; seen < simulation.outcomes.size(); seen++) {
          positions.finish("p", simulation.outcomes.get(seen).parcel().origin().number());
        }
        var unfinished = simulation.scheduler.unfinished();
        assertThat(unfinished.size() + seen).isEqualTo(row.number() + 1);
        assertThat(positions.safe().get("p"))
            .isEqualTo(unfinished.isEmpty() ? seen : unfinished.getFirst().origin().number());
      }
    }
    simulation.runToTheEnd();

    var good = rows.stream().filter(row -> !isBad(row) && row.bytes() <= API_LIMIT_BYTES).toList();
    assertThat(taken.stream().collect(groupingBy(Row::key)))
        .isEqualTo(good.stream().collect(groupingBy(Row::key)));
    if (pace.concurrency() == 1) {
      assertThat(taken).isEqualTo(good);
    }
    assertThat(simulation.outcomes).hasSameSizeAs(rows);
    assertThat(simulation.deadLetters())
        .containsExactlyInAnyOrderElementsOf(rows.stream().filter(r -> !good.contains(r)).toList());
    assertThat(simulation.scheduler.weight()).isZero();
  }

  private static Pace pace(SplittableRandom random) {
    return new Pace(
        random.nextInt(1, 6),
        ofMillis(random.nextBoolean() ? 0 : random.nextInt(200)),
        random.nextInt(1, 60),
        random.nextInt(100, 4000),
        random.nextInt(4) == 0,
        ofMillis(random.nextBoolean() ? 0 : random.nextInt(500)),
        ofSeconds(30),
        ofSeconds(600));
  }

  private static List<Row> rows(SplittableRandom random) {
    int keys = random.nextInt(1, 40);
    return IntStream.range(0, random.nextInt(1, 300))
        .mapToObj(number ->
            new Row(
                number,
                random.nextInt(keys),
                random.nextInt(50) == 0 ? 1000 : random.nextInt(1, 100),
                random.nextInt(25) == 0))
        .toList();
  }

  private static boolean isBad(Row row) {
    return row.bytes() % 31 == 0;
  }

  private static Verdict outage(SplittableRandom random) {
    var kinds = Failed.Kind.values();
    var retryAfter = random.nextInt(4) == 0 ? ofSeconds(random.nextInt(-5, 2000)) : null;
    return new Failed(kinds[random.nextInt(kinds.length)], "Away.", "", retryAfter);
  }

  /// Refuses a call with a bad record either whole or item by item.
  private Verdict judge(List<Row> call, SplittableRandom random) {
    if (call.stream().mapToInt(Row::bytes).sum() > API_LIMIT_BYTES) {
      return new Verdict.Blamed(REFUSAL, true);
    }
    if (call.stream().anyMatch(SchedulerPropertiesTest::isBad) && random.nextBoolean()) {
      return new Verdict.Blamed(REFUSAL, false);
    }
    var refused = new HashMap<Integer, Refusal>();
    for (int i = 0; i < call.size(); i++) {
      if (isBad(call.get(i))) {
        refused.put(i, REFUSAL);
      } else {
        taken.add(call.get(i));
      }
    }
    return new Verdict.Taken(refused);
  }
}
