package weir.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/// Reads amounts that carry a unit. A refusal is an `IllegalArgumentException` worded for users.
public final class Units {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?([a-zA-Z]*)");
  private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8}) ?/ ?(\\d*)([a-z]+)");

  private static final Map<String, Long> MILLISECONDS =
      Map.of(
          "ms",
          1L,
          "s",
          1_000L,
          "m",
          60_000L,
          "min",
          60_000L,
          "h",
          3_600_000L,
          "d",
          86_400_000L,
          "w",
          604_800_000L);

  private static final Map<String, Long> BYTES =
      Map.of(
          "",
          1L,
          "b",
          1L,
          "kb",
          1_000L,
          "mb",
          1_000_000L,
          "gb",
          1_000_000_000L,
          "kib",
          1L << 10,
          "mib",
          1L << 20,
          "gib",
          1L << 30);

  /// Keeps every duration within what nanosecond arithmetic can hold.
  private static final Duration LONGEST = Duration.ofDays(100_000);

  private Units() {}

  /// Reads `250ms`, `30s`, `5m`, `1.5h`, `90d` or `2w`.
  public static Duration duration(String text) {
    var duration =
        Duration.ofMillis(
            amount(text, MILLISECONDS, "a duration such as 30s or 90d (units: ms, s, m, h, d, w)"));
    if (duration.compareTo(LONGEST) > 0) {
      throw refusal("a duration of at most " + LONGEST.toDays() + "d", text);
    }
    return duration;
  }

  /// Reads `512`, `64kB`, `1MB` or `1MiB` as a number of bytes.
  public static long size(String text) {
    return amount(text.toLowerCase(Locale.ROOT), BYTES, "a size such as 500kB, 1MB or 1MiB");
  }

  /// Reads `10/s`, `600/m` or `100/10s`.
  public static Rate rate(String text) {
    var parts = RATE.matcher(text.strip());
    if (parts.matches() && MILLISECONDS.containsKey(parts.group(3))) {
      var period = duration((parts.group(2).isEmpty() ? "1" : parts.group(2)) + parts.group(3));
      if (period.isPositive()) {
        return new Rate(Long.parseLong(parts.group(1)), period);
      }
    }
    throw refusal("a rate such as 10/s, 600/m or 100/10s", text);
  }

  private static long amount(String text, Map<String, Long> units, String wanted) {
    var parts = AMOUNT.matcher(text.strip());
    var unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw refusal(wanted, text);
    }
    try {
      return new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValueExact();
    } catch (ArithmeticException _) {
      throw refusal(wanted, text);
    }
  }

  private static IllegalArgumentException refusal(String wanted, String text) {
    return new IllegalArgumentException("Expected " + wanted + ", but found \"" + text + "\".");
  }
}
