package weir.http;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.settings.Units;
import weir.value.Excerpts;
import weir.value.Times;

/// Reads the times that bound a selection: ISO 8601, epoch milliseconds, or relative to now.
public final class TimeParameter {
  private static final Pattern RELATIVE = Pattern.compile("now|(?:now)?([-+ ])([0-9.]+[a-z]+)");

  /// Up to eight digits are more likely a year or a date without dashes than the first day of 1970.
  private static final Pattern EPOCH_MILLIS = Pattern.compile("0|-?[0-9]{9,15}");

  /// A `+` that was not escaped in a URL arrives as a space.
  private static final Pattern LOST_PLUS = Pattern.compile("(?<=:[0-9.]{2,12}) (?=[0-9:]{2,5}$)");

  private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("+10000-01-01T00:00:00Z");

  private TimeParameter() {}

  /// Takes the parameter's `name` for the refusal.
  ///
  /// @throws Problem `bad_parameter`
  public static Instant parse(String name, String text, Instant now) {
    try {
      var time = read(text, now);
      if (!time.isBefore(EARLIEST) && !time.isAfter(LATEST)) {
        return time;
      }
    } catch (DateTimeException | IllegalArgumentException _) {
      // Refused below.
    }
    throw Problem.badParameter(
        name,
        "%s is a time such as 2026-01-31, 2026-01-31T08:00:00Z, epoch milliseconds or -24h, but it is \"%s\"."
            .formatted(name, Excerpts.clip(text, 80)));
  }

  /// Whether the time that `text` stands for moves with the clock.
  public static boolean isRelative(String text) {
    return RELATIVE.matcher(text).matches();
  }

  private static Instant read(String text, Instant now) {
    var relative = RELATIVE.matcher(text);
    if (relative.matches()) {
      return switch (relative.group(1)) {
        case null -> now;
        case "-" -> now.minus(Units.duration(relative.group(2)));
        default -> now.plus(Units.duration(relative.group(2)));
      };
    }
    return EPOCH_MILLIS.matcher(text).matches()
        ? Instant.ofEpochMilli(Long.parseLong(text))
        : Times.parse(LOST_PLUS.matcher(text).replaceFirst("+"));
  }
}
