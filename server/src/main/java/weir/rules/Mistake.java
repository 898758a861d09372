package weir.rules;

/// Something wrong in a pipeline file. Lines and columns count from 1.
public record Mistake(int line, int column, String message) {
  @Override
  public String toString() {
    return line + ":" + column + ": " + message;
  }
}
