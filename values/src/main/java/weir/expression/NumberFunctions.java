package weir.expression;

import static weir.expression.Expression.ABSENT;

import com.dashjoin.jsonata.Functions;
import com.dashjoin.jsonata.utils.DateTimeUtils;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.value.Numbers;
import weir.value.Times;

/// Functions on numbers and times. Picture strings are left to the JSONata library.
final class NumberFunctions {
  private static final int MAX_PICTURE = 200;

  private NumberFunctions() {}

  static void defineIn(Library library) {
    library.define("number", "x", NumberFunctions::number);
    library.define(
        "abs",
        "n",
        a ->
            Arithmetic.apply(
                '*', a.number(0), Arithmetic.compare(a.number(0), 0L) < 0 ? -1L : 1L, a.budget()));
    library.define(
        "floor", "n", a -> Arithmetic.round(a.number(0), 0, RoundingMode.FLOOR, a.budget()));
    library.define(
        "ceil", "n", a -> Arithmetic.round(a.number(0), 0, RoundingMode.CEILING, a.budget()));
    library.define(
        "round",
        "n?n",
        a -> Arithmetic.round(a.number(0), a.integer(1, 0), RoundingMode.HALF_EVEN, a.budget()));
    library.define("power", "nn", a -> Arithmetic.power(a.number(0), a.number(1), a.budget()));
    library.define("sqrt", "n", a -> Arithmetic.power(a.number(0), 0.5, a.budget()));
    library.define("sum", "a", NumberFunctions::sum);
    library.define(
        "average",
        "a",
        a ->
            a.items(0).isEmpty()
                ? ABSENT
                : Arithmetic.apply('/', sum(a), (long) a.items(0).size(), a.budget()));
    library.define(
        "min",
        "a",
        a -> Values.collapse(numbers(a).stream().min(Arithmetic::compare).stream().toList()));
    library.define(
        "max",
        "a",
        a -> Values.collapse(numbers(a).stream().max(Arithmetic::compare).stream().toList()));
    library.define("formatBase", "n?n", a -> Long.toString(a.exactLong(0), radix(a)));
    library.define(
        "formatNumber",
        "ns?o",
        a ->
            Functions.formatNumber(
                Arithmetic.decimal(a.number(0), a.budget()),
                picture(a, 1),
                a.has(2) ? a.object(2) : null));
    library.define("millis", "", a -> a.run().now.toEpochMilli());
    library.define("now", "?ss", a -> format(a.run().now.toEpochMilli(), a, 0));
    library.define("fromMillis", "n?ss", a -> format(a.exactLong(0), a, 1));
    library.define("toMillis", "s", NumberFunctions::toMillis);
  }

  private static Number number(Arguments a) {
    a.budget().weigh(a.get(0));
    var number =
        switch (a.get(0)) {
          case Number same -> same;
          case Boolean truth -> truth ? (Number) 1L : (Number) 0L;
          case String text -> Numbers.fromText(text);
          case null, default -> null;
        };
    if (number == null) {
      throw Values.wrongType(a.function(), "a number, or text that spells one", a.get(0));
    }
    return number;
  }

  private static int radix(Arguments a) {
    int radix = a.integer(1, 10);
    if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
      throw Values.wrongType(a.function(), "a base from 2 to 36", a.get(1));
    }
    return radix;
  }

  private static List<Number> numbers(Arguments a) {
    return a.items(0, Number.class, "numbers");
  }

  private static Number sum(Arguments a) {
    return numbers(a).stream().reduce(0L, (x, y) -> Arithmetic.apply('+', x, y, a.budget()));
  }

  private static String format(long millis, Arguments a, int picture) {
    return a.has(picture) || a.has(picture + 1)
        ? DateTimeUtils.formatDateTime(millis, picture(a, picture), picture(a, picture + 1))
        : Times.format(Instant.ofEpochMilli(millis));
  }

  private static long toMillis(Arguments a) {
    a.budget().spend(20L * Budget.STEP);
    return Times.parse(a.text(0)).toEpochMilli();
  }

  /// The library's work on a picture grows with its length, and with the widths that it asks for.
  private static @Nullable String picture(Arguments a, int index) {
    var picture = a.textOrNull(index);
    if (picture != null
        && (picture.length() > MAX_PICTURE || picture.matches("(?s).*\\[[^]]*,[^]]*\\d{3}.*"))) {
      throw new ExpressionFailed(
          ExpressionFailed.Kind.TOO_COSTLY, "The picture is too long or too wide.");
    }
    a.budget().spend(200L * Budget.STEP);
    return picture;
  }
}
