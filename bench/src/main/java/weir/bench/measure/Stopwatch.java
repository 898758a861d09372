package weir.bench.measure;

/// The time since a moment.
public record Stopwatch(long startNanos) {
  public static Stopwatch start() {
    return new Stopwatch(System.nanoTime());
  }

  public double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  public double millis() {
    return seconds() * 1e3;
  }
}
