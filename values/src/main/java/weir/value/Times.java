package weir.value;

import static java.time.temporal.ChronoField.OFFSET_SECONDS;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;

/// Reads and writes ISO 8601 times.
public final class Times {
  private static final int DATE_LENGTH = "2000-01-01".length();

  private static final DateTimeFormatter MILLISECONDS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT)
          .withChronology(IsoChronology.INSTANCE)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /// Writes UTC with three fractional digits, so that texts sort as their times do.
  public static String format(Instant time) {
    return MILLISECONDS.format(time);
  }

  /// Reads a date, or a date and time. A space may stand for `T`, and no offset means UTC.
  ///
  /// @throws java.time.DateTimeException if it is neither
  public static Instant parse(String text) {
    return parse(text, ZoneOffset.UTC);
  }

  /// As [#parse(String)], reading a time without an offset in `zone`.
  public static Instant parse(String text, ZoneId zone) {
    boolean spaced = text.length() > DATE_LENGTH && text.charAt(DATE_LENGTH) == ' ';
    var parsed =
        ISO.parse(
            spaced ? text.substring(0, DATE_LENGTH) + 'T' + text.substring(DATE_LENGTH + 1) : text);
    var time =
        Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    return LocalDate.from(parsed)
        .atTime(time)
        .atZone(parsed.isSupported(OFFSET_SECONDS) ? ZoneOffset.from(parsed) : zone)
        .toInstant();
  }
}
