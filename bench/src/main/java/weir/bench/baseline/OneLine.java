package weir.bench.baseline;

/// The least that a Java program can do.
public final class OneLine {
  private OneLine() {}

  public static void main(String[] arguments) {
    System.out.println("ready");
  }
}
