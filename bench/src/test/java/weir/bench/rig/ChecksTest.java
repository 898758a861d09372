package weir.bench.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.node.ObjectNode;
import weir.bench.measure.Check;

class ChecksTest {
  private static final int COUNT = 2 * Shape.DEVICES;

  @ParameterizedTest
  @EnumSource
  void aChangedPayloadIsNoticed(Shape shape) {
    var payload = (ObjectNode) shape.tree(7);
    shape.verify(payload);

    payload.put("deviceId", "another");
    assertThatIllegalStateException().isThrownBy(() -> shape.verify(payload));
  }

  @Test
  void oneRecordTooManyIsNoticed() {
    assertThatIllegalStateException().isThrownBy(() -> Check.reaches("Stored", () -> 11L, 10));
  }

  @Test
  void devicesMayOvertakeEachOther() throws Exception {
    var pairsSwapped = IntStream.range(0, COUNT).map(n -> n ^ 1);

    assertThat(delivered(pairsSwapped).drainSeconds()).isNotNegative();
  }

  @Test
  void aDevicesRecordsOutOfOrderAreNoticed() {
    var backwards = delivered(IntStream.range(0, COUNT).map(n -> COUNT - 1 - n));

    assertThatIllegalStateException().isThrownBy(backwards::drainSeconds);
  }

  @Test
  void aRepeatInPlaceOfALostRecordIsNoticed() {
    var repeating = delivered(IntStream.range(0, COUNT).map(n -> Math.min(n, COUNT - 2)));

    assertThatIllegalStateException().isThrownBy(repeating::drainSeconds);
  }

  private static Arrivals delivered(IntStream numbers) {
    var arrivals = new Arrivals(COUNT);
    arrivals.arrived(System.nanoTime(), numbers.toArray());
    arrivals.answered(COUNT);
    return arrivals;
  }
}
