package weir.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import weir.expression.ExpressionFailed.Kind;
import weir.value.Numbers;

/// Decimal arithmetic. Only a quotient that never ends, a root and a fractional power are rounded.
final class Arithmetic {
  private static final int MAX_DIGITS = 500;
  private static final long DOUBLE_INTEGERS = 1L << 53;

  /// Two numbers up to this size never overflow a long when added or multiplied.
  private static final long SMALL = Integer.MAX_VALUE;

  private Arithmetic() {}

  static Number apply(char operator, Number a, Number b, Budget budget) {
    if ((operator == '/' || operator == '%') && b.equals(0L)) {
      throw new ExpressionFailed("It divides by zero.");
    }
    if (a instanceof Long x
        && b instanceof Long y
        && isSmall(x)
        && isSmall(y)
        && (operator != '/' || x % y == 0)) {
      return switch (operator) {
        case '+' -> x + y;
        case '-' -> x - y;
        case '*' -> x * y;
        case '/' -> x / y;
        default -> x % y;
      };
    }
    var x = decimal(a, budget);
    var y = decimal(b, budget);
    return Numbers.of(
        switch (operator) {
          case '+' -> x.add(y);
          case '-' -> x.subtract(y);
          case '*' -> x.multiply(y);
          case '/' -> quotient(x, y, fitsDouble(a) && fitsDouble(b), budget);
          default -> x.remainder(y);
        });
  }

  private static BigDecimal quotient(BigDecimal x, BigDecimal y, boolean ordinary, Budget budget) {
    budget.spend(20L * Budget.STEP);
    var near = x.divide(y, MathContext.DECIMAL128);
    if (near.multiply(y).compareTo(x) == 0) {
      return near;
    }
    if (x.precision() > MathContext.DECIMAL128.getPrecision() || near.scale() <= 0) {
      throw inexact("A quotient");
    }
    // People expect 1 / 3 with the digits of a double, but a big number must not lose its own.
    return ordinary
            && Math.abs(near.doubleValue()) < SMALL
            && Math.abs(near.doubleValue()) > Double.MIN_NORMAL
        ? BigDecimal.valueOf(near.doubleValue())
        : near;
  }

  static int compare(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    return fitsDouble(a) && fitsDouble(b)
        ? Double.compare(a.doubleValue(), b.doubleValue())
        : Numbers.decimal(a).compareTo(Numbers.decimal(b));
  }

  static Number round(Number number, int places, RoundingMode mode, Budget budget) {
    var exact = decimal(number, budget);
    return exact.scale() <= places
        ? number
        : Numbers.of(exact.setScale(Math.max(places, -2 * MAX_DIGITS), mode));
  }

  static Number power(Number base, Number exponent, Budget budget) {
    var exact = decimal(base, budget);
    if (exponent instanceof Long times && times >= 0 && times <= MAX_DIGITS / exact.precision()) {
      var result = Numbers.of(exact.pow(times.intValue()));
      if (base instanceof Long
          || decimal(result, budget).precision() <= MathContext.DECIMAL128.getPrecision()) {
        return result;
      }
    }
    double near = StrictMath.pow(base.doubleValue(), exponent.doubleValue());
    if (Double.isNaN(near) || (base.equals(0L) && Double.isInfinite(near))) {
      throw new ExpressionFailed("A root or power has no real result.");
    }
    if (!fitsDouble(base)
        || !fitsDouble(exponent)
        || Math.abs(near) > (double) DOUBLE_INTEGERS
        || (near == 0 && !base.equals(0L))) {
      throw inexact("A root or power");
    }
    return Numbers.of(BigDecimal.valueOf(near));
  }

  /// Refuses a number whose digits, written out, would make arithmetic slow.
  static BigDecimal decimal(Number number, Budget budget) {
    var exact = Numbers.decimal(number);
    long digits = Math.max(exact.precision(), Math.abs((long) exact.scale()));
    if (digits > MAX_DIGITS) {
      throw inexact("A number of more than " + MAX_DIGITS + " digits");
    }
    budget.spend(Budget.STEP + digits * digits / 2);
    return exact;
  }

  private static boolean isSmall(long value) {
    return value >= -SMALL && value <= SMALL;
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Double
        || (number instanceof Long whole && whole >= -DOUBLE_INTEGERS && whole <= DOUBLE_INTEGERS);
  }

  private static ExpressionFailed inexact(String what) {
    return new ExpressionFailed(Kind.INEXACT, what + " cannot be computed without losing digits.");
  }
}
