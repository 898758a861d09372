package weir.where;

import java.time.DateTimeException;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.value.Times;

/// Which values of a payload field count as a time, in every store.
public final class EventTime {
  /// The ISO 8601 texts that count, in a syntax that Java and PCRE read alike.
  public static final String TEXT =
      "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
          + "([Tt ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\\.[0-9]{1,9})?)?"
          + "([Zz]|[+-](0[0-9]|1[0-7])(:?[0-5][0-9])?)?)?\\z";

  /// The group of [#TEXT] that holds the dot and the fraction of a second.
  public static final int FRACTION_GROUP = 6;

  /// The start of the year 0, in epoch milliseconds.
  public static final long FIRST_MILLIS = -62_167_219_200_000L;

  /// The start of the year 10000.
  public static final long END_MILLIS = 253_402_300_800_000L;

  private static final Pattern PATTERN = Pattern.compile(TEXT);

  private EventTime() {}

  /// The epoch millisecond that `value` falls in, if it is a time.
  public static OptionalLong millis(@Nullable Object value) {
    if (value instanceof Number number) {
      double millis = Math.floor(number.doubleValue());
      return millis >= FIRST_MILLIS && millis < END_MILLIS
          ? OptionalLong.of((long) millis)
          : OptionalLong.empty();
    }
    try {
      return value instanceof String text && PATTERN.matcher(text).matches()
          ? OptionalLong.of(Times.parse(text).toEpochMilli())
          : OptionalLong.empty();
    } catch (DateTimeException _) {
      return OptionalLong.empty();
    }
  }
}
