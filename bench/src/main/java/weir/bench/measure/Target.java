package weir.bench.measure;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;

/// What a goal asks of the ratio of Weir's figure to the baseline's.
public final class Target {
  /// For a row that is only there to compare with.
  public static final Target NONE = new Target("", _ -> true);

  private final String text;
  private final DoublePredicate test;

  private Target(String text, DoublePredicate test) {
    this.text = text;
    this.test = test;
  }

  public static Target atLeast(double bound) {
    return new Target("≥ " + plain(bound), ratio -> ratio >= bound);
  }

  public static Target atMost(double bound) {
    return new Target("≤ " + plain(bound), ratio -> ratio <= bound);
  }

  private static String plain(double bound) {
    return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }

  boolean isMetBy(double ratio) {
    return test.test(ratio);
  }

  @Override
  public String toString() {
    return text;
  }
}
