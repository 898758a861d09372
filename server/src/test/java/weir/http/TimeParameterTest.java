package weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fault.Problem;

class TimeParameterTest {
  private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "2026-01-01, 2026-01-01T00:00:00Z",
    "2026-01-01 10:00, 2026-01-01T10:00:00Z",
    "2026-01-01T10:00:00+02:00, 2026-01-01T08:00:00Z",
    "2026-01-01T10:00:00 02:00, 2026-01-01T08:00:00Z",
    "2026-01-01 10:00:00.123456789 0200, 2026-01-01T08:00:00.123456789Z",
    "2026-01-01T10:00-05:00, 2026-01-01T15:00:00Z",
    "1767225600000, 2026-01-01T00:00:00Z",
    "0, 1970-01-01T00:00:00Z",
    "now, 2026-03-10T12:00:00Z",
    "-24h, 2026-03-09T12:00:00Z",
    "now-1.5h, 2026-03-10T10:30:00Z",
    "' 1d', 2026-03-11T12:00:00Z"
  })
  void readsEachFormOfTime(String text, Instant expected) {
    assertThat(TimeParameter.parse("from", text, NOW)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yesterday",
        "2026",
        "20260101",
        "2026-02-30",
        "-24",
        "-3mo",
        "24h",
        "999999999999999",
        "+999999999-01-01"
      })
  void refusesWhatItWouldHaveToGuess(String text) {
    assertThatThrownBy(() -> TimeParameter.parse("from", text, NOW))
        .isInstanceOfSatisfying(
            Problem.class,
            problem -> assertThat(problem.extras()).containsEntry("parameter", "from"));
  }
}
