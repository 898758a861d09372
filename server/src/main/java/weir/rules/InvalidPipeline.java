package weir.rules;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/// A pipeline file was refused whole.
public final class InvalidPipeline extends RuntimeException {
  private final List<Mistake> mistakes;

  public InvalidPipeline(List<Mistake> mistakes) {
    super(null, null, false, false);
    this.mistakes =
        mistakes.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Mistake::line).thenComparingInt(Mistake::column))
            .toList();
  }

  /// All of them, in the order of the file.
  public List<Mistake> mistakes() {
    return mistakes;
  }

  @Override
  public String getMessage() {
    return mistakes.stream().map(Mistake::toString).collect(joining("\n"));
  }
}
