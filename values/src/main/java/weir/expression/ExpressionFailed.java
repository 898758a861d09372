package weir.expression;

/// An expression could not be evaluated on a value. The message may quote parts of that value.
public final class ExpressionFailed extends RuntimeException {
  public enum Kind {
    /// A value of the wrong type, a division by zero, `$error()` and the like.
    WRONG_INPUT,
    /// The result would have had to be rounded.
    INEXACT,
    /// It took more work, depth or room than an expression may.
    TOO_COSTLY
  }

  private final Kind kind;

  ExpressionFailed(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  ExpressionFailed(String message) {
    this(Kind.WRONG_INPUT, message);
  }

  public Kind kind() {
    return kind;
  }
}
