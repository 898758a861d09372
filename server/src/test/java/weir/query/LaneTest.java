package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import weir.fault.Problem;

class LaneTest {
  @Test
  void refusesWorkWhileFullAndTakesItAgainAfterwards() throws InterruptedException {
    var lane = new Lane("exports", 3, Duration.ZERO);

    for (int round = 0; round < 2; round++) {
      try (var _ = lane.enter(1000)) {
        assertThatThrownBy(lane::enter)
            .isInstanceOfSatisfying(
                Problem.class, problem -> assertThat(problem.status()).isEqualTo(429));
      }
    }
  }
}
