package weir.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final Plan PLAN =
      new Plan(EnumSet.allOf(Goal.class), Plan.Scale.USUAL, 3, List.of(), false);
  private static final Sample OURS = new Sample("Weir", List.of(30_120.0, 20_000.0, 90_000.0));
  private static final Sample THEIRS = new Sample("Other", List.of(10_000.0, 10_000.0, 20_000.0));

  @TempDir Path folder;

  @Test
  void showsBothSidesWithTheirSpreadAndJudgesTheMedianRatio() throws IOException {
    var report = report();
    report.add(Goal.S1, "Work", "records/s", OURS, THEIRS, Target.atLeast(3));

    assertThat(folder.resolve("results.md"))
        .content()
        .endsWith(
            "| S1 | Work | records/s | 30,100 (20,000–90,000) | Other | 10,000 (10,000–20,000)"
                + " | 3.01 (2.00–4.50) | ≥ 3 | met |\n");
    assertThat(report.exitCode()).isZero();
  }

  @Test
  void tellsAMissedGoalFromAFailure() throws IOException {
    var report = report();
    report.add(Goal.S1, "Work", "ms", OURS, THEIRS, Target.atMost(3));
    assertThat(report.exitCode()).isEqualTo(3);

    report.failed(List.of(Goal.S2), new IllegalStateException("one\nrecord | short"));
    assertThat(report.exitCode()).isEqualTo(1);
    assertThat(folder.resolve("results.md")).content().contains("**missed**", "one record short");
  }

  @Test
  void takesTurnsAndLeavesTheWarmUpOut() throws Exception {
    var turns = new ArrayList<String>();
    var sides =
        List.of("a", "b").stream()
            .map(name ->
                new Side<>(
                    name,
                    round -> {
                      turns.add(name);
                      return (double) round.number();
                    }))
            .toList();

    PLAN.interleave(sides);

    assertThat(String.join("", turns)).isEqualTo("abbaabba");
    assertThat(Side.sampleOf(sides.getFirst()).values()).containsExactly(1.0, 2.0, 3.0);
  }

  private Report report() throws IOException {
    var silent = new PrintStream(OutputStream.nullOutputStream());
    return Report.begin(PLAN, silent, folder.resolve("results.md"));
  }
}
