package weir.where;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import weir.value.Numbers;

/// How JSON values compare, in every store.
public final class Values {
  private Values() {}

  /// Orders by code point, which is the order of the texts' UTF-8 bytes.
  public static int compareText(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /// Orders by the exact value as written.
  public static int compareNumbers(Number a, Number b) {
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (x != y) {
      return x < y ? -1 : 1;
    }
    return a.equals(b) ? 0 : Numbers.decimal(a).compareTo(Numbers.decimal(b));
  }

  /// Sorts values that are neither arrays nor objects: null, then booleans, numbers and texts.
  public static int order(@Nullable Object a, @Nullable Object b) {
    return compare(a, b).orElseGet(() -> Integer.compare(rank(a), rank(b)));
  }

  private static int rank(@Nullable Object value) {
    return switch (value) {
      case null -> 0;
      case Boolean _ -> 1;
      case Number _ -> 2;
      default -> 3;
    };
  }

  /// Empty unless both are numbers, both texts, both booleans or both null.
  static OptionalInt compare(@Nullable Object a, @Nullable Object b) {
    return switch (a) {
      case null -> b == null ? OptionalInt.of(0) : OptionalInt.empty();
      case Number x when b instanceof Number y -> OptionalInt.of(compareNumbers(x, y));
      case String x when b instanceof String y -> OptionalInt.of(compareText(x, y));
      case Boolean x when b instanceof Boolean y -> OptionalInt.of(x.compareTo(y));
      default -> OptionalInt.empty();
    };
  }
}
