package weir.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChartTest {
  @Test
  void aMetTargetPointsRightAndAMissedOneLeft() {
    var svg =
        Chart.of(
            """
            | S1 | A < B | records/s | 2 | Peer | 1 | 1.50 (1.4–1.6) | ≥ 3 | **missed** |
            | S1 | Wait | p99 ms | 1 | Peer | 2 | 0.500 | ≤ 1 | met |
            | S1 | Unjudged | ms | 1 | Peer | 2 | 0.500 |  |  |
            """);

    assertThat(svg)
        .contains("A &lt; B: records/s</text><rect x=\"745.0\" y=\"52\" width=\"45.0\"")
        .contains("Wait: p99 ms</text><rect x=\"790.0\" y=\"72\" width=\"45.0\"")
        .doesNotContain("Unjudged");
  }
}
