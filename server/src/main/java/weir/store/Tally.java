package weir.store;

import static java.math.MathContext.DECIMAL128;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.value.Json;
import weir.value.Numbers;
import weir.where.Values;

/// What has been seen of one field in one row of an aggregate. It takes single values, or totals
/// that a database has made of many.
public final class Tally {
  private static final MathContext DOUBLE = new MathContext(Numbers.DOUBLE_DIGITS);

  private record Sighting(RecordKey key, Object value, int weight) {}

  private final LongConsumer weigher;
  private long values;
  private long numbers;
  private long wholeSum;
  private BigDecimal wideSum = BigDecimal.ZERO;
  private double doubleSum;
  private double doubleError;
  private boolean hasDoubles;
  private @Nullable Number min;
  private @Nullable Number max;
  private @Nullable Sighting first;
  private @Nullable Sighting last;

  /// Tells `weigher` of each change in the size of the values that it holds on to.
  Tally(LongConsumer weigher) {
    this.weigher = weigher;
  }

  /// Counts values that are not null.
  public void count(long count, boolean areNumbers) {
    values += count;
    numbers += areNumbers ? count : 0;
  }

  /// A `Double` makes the sum a floating-point one.
  public void add(Number number) {
    if (number instanceof Double real) {
      // Neumaier's summation: keep what each addition rounds away.
      double sum = doubleSum + real;
      doubleError +=
          Math.abs(doubleSum) >= Math.abs(real) ? doubleSum - sum + real : real - sum + doubleSum;
      doubleSum = sum;
      hasDoubles = true;
    } else if (number instanceof Long whole && isSmall(whole) && isSmall(wholeSum)) {
      wholeSum += whole;
    } else {
      wideSum = wideSum.add(Numbers.decimal(number), DECIMAL128);
    }
  }

  /// Offers a number as the least or the greatest.
  public void bound(Number number) {
    min = min == null || Values.compareNumbers(number, min) < 0 ? number : min;
    max = max == null || Values.compareNumbers(number, max) > 0 ? number : max;
  }

  /// Offers a value as the first or the last. The key holds the time by the source's clock.
  public void sight(RecordKey key, Object value) {
    if (first == null || key.compareTo(first.key()) < 0) {
      first = replace(first, key, value);
    }
    if (last == null || key.compareTo(last.key()) > 0) {
      last = replace(last, key, value);
    }
  }

  long notNumbers() {
    return values - numbers;
  }

  @Nullable Object result(Metric.Kind kind) {
    return switch (kind) {
      case COUNT -> values;
      case SUM -> numbers == 0 ? null : share(1);
      case AVG -> numbers == 0 ? null : share(numbers);
      case MIN -> min;
      case MAX -> max;
      case FIRST -> first == null ? null : first.value();
      case LAST -> last == null ? null : last.value();
    };
  }

  static int weight(@Nullable Object value) {
    return switch (value) {
      case null -> 0;
      case Number _, Boolean _ -> 0;
      case String text -> text.length();
      // Lists and maps take many times their text on the heap.
      default -> 8 * Json.write(value).length();
    };
  }

  private Sighting replace(@Nullable Sighting old, RecordKey key, Object value) {
    var sighting = new Sighting(key, value, weight(value));
    weigher.accept(sighting.weight() - (old == null ? 0L : old.weight()));
    return sighting;
  }

  private Number share(long parts) {
    if (!Double.isFinite(doubleSum + doubleError)) {
      throw new Problem(
          422, "sum_out_of_range", "A sum is too large to compute. Leave out the largest values.");
    }
    var sum =
        wideSum
            .add(BigDecimal.valueOf(wholeSum), DECIMAL128)
            .add(new BigDecimal(doubleSum).add(new BigDecimal(doubleError)), DECIMAL128);
    var divisor = BigDecimal.valueOf(parts);
    var share = sum.divide(divisor, DECIMAL128);
    boolean exact = !hasDoubles && share.multiply(divisor).compareTo(sum) == 0;
    return Numbers.of(exact ? share : share.round(DOUBLE));
  }

  private static boolean isSmall(long value) {
    return value > Long.MIN_VALUE / 2 && value < Long.MAX_VALUE / 2;
  }
}
