package weir.rules;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.rules.Casts.Unfit;
import weir.settings.Setting;
import weir.settings.Suggestions;
import weir.value.Numbers;
import weir.value.Times;

/// Turns a time into ISO 8601 UTC text with six fractional digits.
///
/// @param pattern null for the formats that have a name
/// @param truncate whether digits past the microsecond may be dropped
record TimestampCast(
    String format,
    @Nullable DateTimeFormatter pattern,
    ZoneId zone,
    Ambiguous ambiguous,
    boolean truncate)
    implements Casts.Conversion {

  /// Which instant a local time means in the hour that repeats when clocks go back.
  enum Ambiguous {
    DEAD_LETTER,
    EARLIER,
    LATER
  }

  static final TimestampCast ISO_IN_UTC =
      new TimestampCast("iso", null, UTC, Ambiguous.DEAD_LETTER, false);

  private static final List<String> NAMED = List.of("iso", "epoch-s", "epoch-ms");
  private static final ZonedDateTime SAMPLE = ZonedDateTime.parse("2021-11-23T17:45:56Z[UTC]");
  private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");
  private static final String IN_RANGE = "a time in the years 0 to 9999";
  private static final String IN_MICROSECONDS =
      "a time in whole microseconds (truncate: true drops the digits past them)";

  private static final String PADDING = "0000-00-00T00:00:00.000000Z";
  private static final Pattern PLAIN_UTC =
      Pattern.compile(
          "\\d{4}-(?:0[1-9]|1[0-2])-(?!00)\\d\\dT(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6})?Z");

  private static final DateTimeFormatter MICROSECONDS =
      new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

  static TimestampCast read(Setting setting) {
    var format = setting.get("format").text().orElse("iso");
    return new TimestampCast(
        format,
        NAMED.contains(format)
            ? null
            : setting.get("format").as(TimestampCast::compile).orElse(null),
        setting.get("zone").as(TimestampCast::zoneNamed).orElse(UTC),
        setting.get("ambiguous").choice(Ambiguous.class).orElse(Ambiguous.DEAD_LETTER),
        setting.get("truncate").bool().orElse(false));
  }

  private static ZoneId zoneNamed(String name) {
    try {
      return ZoneId.of(name).normalized();
    } catch (DateTimeException _) {
      var nearest = Suggestions.nearest(name, ZoneId.getAvailableZoneIds());
      throw new IllegalArgumentException(
          "Unknown zone \"%s\". Use a name such as %s, or an offset such as +02:00."
              .formatted(name, nearest.orElse("Europe/Madrid")));
    }
  }

  /// Tries the pattern out, which catches `YYYY`, `DD` and `hh` for `yyyy`, `dd` and `HH`.
  private static DateTimeFormatter compile(String text) {
    try {
      var pattern =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(text)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      var parsed = pattern.parse(pattern.format(SAMPLE));
      boolean timeIsLost =
          parsed.query(TemporalQueries.localTime()) == null
              && Stream.of(ChronoField.values())
                  .anyMatch(f -> f.isTimeBased() && parsed.isSupported(f));
      if (parsed.query(TemporalQueries.localDate()) != null && !timeIsLost) {
        return pattern;
      }
    } catch (IllegalArgumentException | DateTimeException _) {
      // Refused below, in words that say what to write.
    }
    throw new IllegalArgumentException(
        "The format \"%s\" cannot read a whole date or time. Use iso, epoch-s, epoch-ms or a pattern such as \"dd/MM/yyyy HH:mm:ss\"."
            .formatted(text));
  }

  @Override
  public String convert(Object value) {
    if (value instanceof String text && format.equals("iso") && isPlainUtc(text)) {
      var digits = text.substring(0, text.length() - 1);
      return digits + PADDING.substring(digits.length());
    }
    var time =
        switch (format) {
          case "epoch-s" -> sinceEpoch(value, 0);
          case "epoch-ms" -> sinceEpoch(value, 3);
          default -> fromText(Objects.requireNonNullElse(Trees.text(value), "").strip());
        };
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw new Unfit(IN_RANGE);
    }
    if (time.get(ChronoField.NANO_OF_SECOND) % 1_000 != 0 && !truncate) {
      throw new Unfit(IN_MICROSECONDS);
    }
    return MICROSECONDS.format(time);
  }

  /// Most times need no more than padding, which is much quicker than reading and writing them.
  private static boolean isPlainUtc(String text) {
    return PLAIN_UTC.matcher(text).matches()
        && Integer.parseInt(text, 8, 10, 10)
            <= YearMonth.of(Integer.parseInt(text, 0, 4, 10), Integer.parseInt(text, 5, 7, 10))
                .lengthOfMonth();
  }

  private Instant sinceEpoch(Object value, int unitDigits) {
    var number = Numbers.decimal(Casts.toNumber(value));
    // An extreme exponent would make the rescaling below enormous.
    if (Math.abs((long) number.scale()) > 100 || number.precision() - number.scale() > 15) {
      throw new Unfit(IN_RANGE);
    }
    BigDecimal seconds = number.movePointLeft(unitDigits);
    if (seconds.stripTrailingZeros().scale() > 6 && !truncate) {
      throw new Unfit(IN_MICROSECONDS);
    }
    var whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
  }

  private Instant fromText(String text) {
    try {
      if (pattern == null) {
        var time = Times.parse(text);
        boolean settled = zone.equals(UTC) || time.equals(Times.parse(text, ZoneOffset.MAX));
        return settled ? time : place(LocalDateTime.ofInstant(time, UTC), zone);
      }
      var parsed = pattern.parse(text);
      var time =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      ZoneId stated = parsed.query(TemporalQueries.offset());
      stated = stated != null ? stated : parsed.query(TemporalQueries.zoneId());
      return place(LocalDate.from(parsed).atTime(time), stated != null ? stated : zone);
    } catch (DateTimeException _) {
      throw new Unfit(
          "a real date or time in the format " + (pattern == null ? "ISO 8601" : format));
    }
  }

  private Instant place(LocalDateTime local, ZoneId where) {
    var offsets = where.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw new Unfit("a time that exists in " + where + ", whose clocks skipped this one");
    }
    if (offsets.size() > 1 && ambiguous == Ambiguous.DEAD_LETTER) {
      throw new Unfit(
          "a time that occurs once in " + where + " (ambiguous: earlier or later settles it)");
    }
    return local.toInstant(ambiguous == Ambiguous.LATER ? offsets.getLast() : offsets.getFirst());
  }
}
