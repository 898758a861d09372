package weir.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/// One way of doing the work, with what it gave in each round.
public final class Side<T> {
  /// Does the work once, checks the result, and returns what was measured.
  public interface Trial<T> {
    T run(Round round) throws Exception;
  }

  private final String name;
  private final Trial<T> trial;
  private final List<T> results = new ArrayList<>();

  public Side(String name, Trial<T> trial) {
    this.name = name;
    this.trial = trial;
  }

  void run(Round round) throws Exception {
    var result = trial.run(round);
    if (!round.isWarmUp()) {
      results.add(result);
    }
  }

  public Sample sample(ToDoubleFunction<T> figure) {
    return new Sample(name, results.stream().map(figure::applyAsDouble).toList());
  }

  public static Sample sampleOf(Side<Double> side) {
    return side.sample(Double::doubleValue);
  }
}
