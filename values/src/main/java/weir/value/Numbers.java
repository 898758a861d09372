package weir.value;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/// Gives each number one Java form: a `Long`, else a `Double` that prints back to the same value,
/// else a `BigDecimal` without trailing zeros. Equal values therefore have equal forms.
public final class Numbers {
  /// Any decimal of this many digits survives the trip through a double.
  public static final int DOUBLE_DIGITS = 15;

  /// Any whole number of this many digits fits a long.
  public static final int LONG_DIGITS = 18;

  /// Longer spellings are refused unread, because reading them takes quadratic time.
  private static final int MAX_SPELLING = 1000;

  private static final int MAX_PLAIN_SCALE = 100;

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][-+]?\\d++)?");

  private Numbers() {}

  /// Reads a number spelled as JSON spells it. Leading zeros and a plus sign are allowed too.
  ///
  /// @throws InexactValue if it is too long or its exponent is beyond any use
  public static Number parse(String text) {
    if (text.length() <= DOUBLE_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
      double value = NumberInput.parseDouble(text, true);
      long whole = (long) value;
      if (value == (double) whole) {
        return whole;
      }
      return value;
    }
    if (text.length() > MAX_SPELLING) {
      throw new InexactValue("is a number of more than " + MAX_SPELLING + " characters");
    }
    try {
      return of(new BigDecimal(text));
    } catch (NumberFormatException | ArithmeticException _) {
      throw new InexactValue("is a number whose exponent is out of range");
    }
  }

  /// Reads a decimal number as people write it, such as ` +007.50`. Null if `text` is none.
  ///
  /// @throws InexactValue as [#parse] does
  public static @Nullable Number fromText(String text) {
    var spelling = text.strip();
    return DECIMAL.matcher(spelling).matches() ? parse(spelling) : null;
  }

  /// The one form of `value`.
  public static Number of(BigDecimal value) {
    var exact = value.stripTrailingZeros();
    if (exact.scale() > 0 && exact.scale() <= DOUBLE_DIGITS && exact.precision() <= DOUBLE_DIGITS) {
      return exact.doubleValue();
    }
    if (exact.scale() <= 0 && (long) exact.precision() - exact.scale() <= LONG_DIGITS + 1) {
      var whole = exact.toBigInteger();
      if (whole.bitLength() < Long.SIZE) {
        return whole.longValue();
      }
    }
    double near = exact.doubleValue();
    if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) {
      return near;
    }
    return exact;
  }

  /// The value that `number` stands for: a double means the decimal that it prints as.
  public static BigDecimal decimal(Number number) {
    return switch (number) {
      case BigDecimal decimal -> decimal;
      case Long whole -> BigDecimal.valueOf(whole);
      case Double real -> decimalOf(real);
      default -> new BigDecimal(number.toString());
    };
  }

  /// Most doubles have few decimal places, and finding those is much quicker than printing.
  private static BigDecimal decimalOf(double real) {
    double unit = 10;
    for (int places = 1; places <= 6 && Math.abs(real) < 1e9; places++, unit *= 10) {
      long digits = Math.round(real * unit);
      if ((double) digits / unit == real) {
        return BigDecimal.valueOf(digits, places);
      }
    }
    return BigDecimal.valueOf(real);
  }

  /// Spells `number` as people do, without an exponent unless that would take a great many zeros.
  public static String text(Number number) {
    if (number instanceof Long) {
      return number.toString();
    }
    var exact = decimal(number).stripTrailingZeros();
    return Math.abs((long) exact.scale()) <= MAX_PLAIN_SCALE
        ? exact.toPlainString()
        : exact.toString();
  }
}
