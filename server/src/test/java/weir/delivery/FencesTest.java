package weir.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.log.Writer;

final class FencesTest {
  private static final Writer OLD = new Writer("raw:0", 1, 200);
  private static final Writer NEW = new Writer("raw:0", 2, 200);

  private final Fences fences = new Fences("");

  @Test
  void aWorkerThatWritesAfterItsSuccessorIsLeftOut() {
    assertThat(fences.admits(OLD, 0)).isTrue();
    assertThat(fences.admits(NEW, 1)).isTrue();
    assertThat(fences.admits(OLD, 2)).isFalse();
    assertThat(fences.admits(new Writer("raw:1", 1, 50), 3)).isTrue();
  }

  @Test
  void aRestartJudgesEachMessageAsTheFirstReadingDid() {
    fences.admits(OLD, 0);
    fences.admits(NEW, 1);

    assertThat(new Fences(fences.upTo(0)).admits(OLD, 0)).isTrue();
    assertThat(new Fences(fences.upTo(2)).admits(OLD, 2)).isFalse();
  }

  @Test
  void newRecordsPassAlthoughARestoredCatalogCountsEpochsFromEarlier() {
    fences.admits(new Writer("raw:0", 9, 200), 0);

    assertThat(fences.admits(new Writer("raw:0", 3, 260), 1)).isTrue();
  }
}
