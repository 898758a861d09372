package weir.bench.measure;

import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// One figure of one side, a value for each round.
public record Sample(String name, List<Double> values) {
  private static final int DIGITS = 3;

  /// A figure that is known, not measured.
  public static Sample fixed(String name, double value) {
    return new Sample(name, List.of(value));
  }

  public double median() {
    return Quantiles.median().compute(values);
  }

  /// The ratio within each round, where both sides met the same conditions.
  Sample over(Sample other) {
    return new Sample(
        name,
        IntStream.range(0, values.size())
            .mapToObj(round -> values.get(round) / other.values.get(round % other.values.size()))
            .toList());
  }

  /// The median and, if the rounds differ, the lowest and highest.
  String describe() {
    var lowest = figure(Collections.min(values));
    var highest = figure(Collections.max(values));
    return figure(median()) + (lowest.equals(highest) ? "" : " (" + lowest + "–" + highest + ")");
  }

  private static String figure(double value) {
    var rounded = BigDecimal.valueOf(value).round(new MathContext(DIGITS));
    int decimals = Math.max(0, DIGITS - rounded.precision() + rounded.scale());
    return String.format(Locale.ROOT, "%,." + decimals + "f", rounded);
  }
}
