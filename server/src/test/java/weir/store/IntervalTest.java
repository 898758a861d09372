package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class IntervalTest {
  @Test
  void everyZoneKeepsToQuarterHoursWhereGroupingReliesOnIt() {

    var until = Instant.parse("2050-01-01T00:00:00Z");
    for (var zone : ZoneId.getAvailableZoneIds()) {
      var since = Interval.parse("1d", ZoneId.of(zone)).regularSince();
      var rules = ZoneId.of(zone).getRules();
      for (var time = since; time.isBefore(until); ) {
        assertThat(time.getEpochSecond() % 900).as(zone).isZero();
        assertThat(rules.getOffset(time).getTotalSeconds() % 900).as(zone).isZero();
        var next = rules.nextTransition(time);
        time = next == null ? until : next.getInstant();
      }
    }
  }

  @Test
  void aDayWhoseMidnightIsSkippedStartsAtOne() {
    var days = Interval.parse("1d", ZoneId.of("America/Sao_Paulo"));

    assertThat(days.bucket(Instant.parse("2018-11-04T15:00:00Z").toEpochMilli()))
        .isEqualTo("2018-11-04T03:00:00Z");
  }

  @Test
  void aTimeBefore1970FallsInTheBucketThatStartsBeforeIt() {
    assertThat(Interval.parse("1h", ZoneOffset.UTC).bucket(-1)).isEqualTo("1969-12-31T23:00:00Z");
    assertThat(Interval.parse("1y", ZoneOffset.UTC).bucket(-1)).isEqualTo("1969-01-01T00:00:00Z");
  }

  @Test
  void refusesWhatIsNoInterval() {
    for (var text : List.of("0h", "h", "1.5h", "1 hour", "-1d", "99999999999999999999s")) {
      assertThatThrownBy(() -> Interval.parse(text, ZoneOffset.UTC))
          .extracting("code")
          .isEqualTo("bad_parameter");
    }
  }
}
