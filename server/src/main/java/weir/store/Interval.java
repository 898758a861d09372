package weir.store;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;

import com.google.common.math.LongMath;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.where.EventTime;

/// Cuts time into buckets by the wall clock of a zone, so a day may last 23 or 25 hours.
///
/// @param unit seconds, days or months
public record Interval(long amount, ChronoUnit unit, ZoneId zone) {
  private static final int QUARTER_HOUR = 900;

  private static final Pattern TEXT = Pattern.compile("([1-9][0-9]{0,4})(s|m|h|d|w|mo|y)");
  private static final LocalDate A_MONDAY = LocalDate.of(1970, 1, 5);
  private static final LocalDate YEAR_ZERO = LocalDate.of(0, 1, 1);

  /// Reads a number and a unit, such as `15m`.
  public static Interval parse(String text, ZoneId zone) {
    var parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw Problem.badParameter(
          "interval", "An interval is a whole number and s, m, h, d, w, mo or y, such as 15m.");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "s" -> new Interval(amount, SECONDS, zone);
      case "m" -> new Interval(amount * 60, SECONDS, zone);
      case "h" -> new Interval(amount * 3600, SECONDS, zone);
      case "d" -> new Interval(amount, DAYS, zone);
      case "w" -> new Interval(amount * 7, DAYS, zone);
      case "mo" -> new Interval(amount, MONTHS, zone);
      default -> new Interval(amount * 12, MONTHS, zone);
    };
  }

  /// The start of the bucket that holds an epoch millisecond.
  public Instant bucket(long millis) {
    var time = Instant.ofEpochMilli(millis).atZone(zone);
    var origin = (unit == MONTHS ? YEAR_ZERO : A_MONDAY).atStartOfDay();
    var local = time.toLocalDateTime();
    long passed = unit.between(origin, local);
    if (origin.plus(passed, unit).isAfter(local)) {
      passed--;
    }
    var start = origin.plus(passed - Math.floorMod(passed, amount), unit);
    // An hour that the clock repeats is two buckets, but a day is always one.
    return ZonedDateTime.ofLocal(start, zone, unit == SECONDS ? time.getOffset() : null)
        .toInstant();
  }

  /// From here on, the zone's offsets and their changes all fall on quarter hours.
  public Instant regularSince() {
    var since = Instant.ofEpochMilli(EventTime.FIRST_MILLIS);
    for (var change : zone.getRules().getTransitions()) {
      long second = change.toEpochSecond();
      if (second % QUARTER_HOUR != 0
          || change.getOffsetBefore().getTotalSeconds() % QUARTER_HOUR != 0) {
        since = Instant.ofEpochSecond(Math.ceilDiv(second, QUARTER_HOUR) * QUARTER_HOUR);
      }
    }
    return since;
  }

  /// A length of time whose multiples no bucket's edge falls between, so that a database can group
  /// by it without knowing the zone. Before [#regularSince] only a second is sure to do.
  public long grainMillis() {
    var rules = zone.getRules();
    long offset =
        rules.isFixedOffset()
            ? Math.abs(rules.getOffset(Instant.EPOCH).getTotalSeconds())
            : QUARTER_HOUR;
    return 1000 * LongMath.gcd(LongMath.gcd(unit == SECONDS ? amount : 0, 86_400), offset);
  }
}
