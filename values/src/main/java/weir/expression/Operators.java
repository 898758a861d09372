package weir.expression;

import static weir.expression.Expression.ABSENT;
import static weir.expression.Values.isAbsent;
import static weir.expression.Values.wrongType;

import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The binary operators that always need both their operands.
final class Operators {
  private Operators() {}

  static Object apply(
      String operator, @Nullable Object left, @Nullable Object right, Budget budget) {
    boolean absent = isAbsent(left) || isAbsent(right);
    return switch (operator) {
      case "=" -> !absent && equal(left, right, budget);
      case "!=" -> !absent && !equal(left, right, budget);
      case "in" ->
          !absent && Values.asList(right).stream().anyMatch(item -> equal(left, item, budget));
      case "&" -> Values.text(left, budget) + Values.text(right, budget);
      case "<" -> absent ? ABSENT : compare(operator, left, right, budget) < 0;
      case "<=" -> absent ? ABSENT : compare(operator, left, right, budget) <= 0;
      case ">" -> absent ? ABSENT : compare(operator, left, right, budget) > 0;
      case ">=" -> absent ? ABSENT : compare(operator, left, right, budget) >= 0;
      case ".." -> absent ? ABSENT : range(left, right, budget);
      default -> {
        if (left instanceof Number a && right instanceof Number b) {
          yield Arithmetic.apply(operator.charAt(0), a, b, budget);
        }
        var odd = left instanceof Number || isAbsent(left) ? right : left;
        if (odd instanceof Number || isAbsent(odd)) {
          yield ABSENT;
        }
        throw wrongType(operator, "numbers", odd);
      }
    };
  }

  /// Equal numbers have equal forms, so `equals` is exact.
  private static boolean equal(@Nullable Object left, @Nullable Object right, Budget budget) {
    budget.weigh(right);
    return Objects.equals(left, right);
  }

  static int compare(String who, @Nullable Object left, @Nullable Object right, Budget budget) {
    budget.weigh(right);
    if (left instanceof Number a && right instanceof Number b) {
      return Arithmetic.compare(a, b);
    }
    if (left instanceof String a && right instanceof String b) {
      return Integer.signum(a.compareTo(b));
    }
    throw new ExpressionFailed(
        "%s needs two numbers or two texts, but found %s and %s."
            .formatted(who, Values.describe(left), Values.describe(right)));
  }

  private static Object range(@Nullable Object from, @Nullable Object to, Budget budget) {
    if (!(from instanceof Long first && to instanceof Long last)) {
      throw wrongType("A range", "whole numbers", from instanceof Long ? to : from);
    }
    double size = Math.min(last.doubleValue() - first.doubleValue(), Integer.MAX_VALUE);
    budget.spend(Budget.STEP * Math.max(0, (long) size));
    return LongStream.rangeClosed(first, last).boxed().toList();
  }
}
