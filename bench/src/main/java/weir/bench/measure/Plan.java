package weir.bench.measure;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// What to measure, and how thoroughly.
public record Plan(Set<Goal> goals, Scale scale, int rounds, List<Path> samples, boolean profile) {
  public enum Scale {
    SMOKE,
    USUAL,
    FULL
  }

  public boolean wants(Goal goal) {
    return goals.contains(goal);
  }

  public <T> T pick(T smoke, T usual, T full) {
    return switch (scale) {
      case SMOKE -> smoke;
      case USUAL -> usual;
      case FULL -> full;
    };
  }

  /// Warms every side up, then runs the rounds. Each round starts with a different side, so that
  /// none always inherits the same neighbour's leftover work.
  public void interleave(List<? extends Side<?>> sides) throws Exception {
    var order = new ArrayList<Side<?>>(sides);
    for (int round = 0; round <= rounds; round++) {
      for (var side : order) {
        side.run(new Round(round));
      }
      order.add(order.removeFirst());
    }
  }
}
