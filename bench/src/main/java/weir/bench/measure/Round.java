package weir.bench.measure;

/// Round 0 is the warm-up, which is checked like any other and then left out.
public record Round(int number) {
  public boolean isWarmUp() {
    return number == 0;
  }
}
