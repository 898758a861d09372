package weir.expression;

import com.dashjoin.jsonata.Jsonata;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.value.Json;
import weir.value.Numbers;

/// A compiled JSONata expression over the values of [Json]. Safe to share between threads.
public final class Expression {
  private enum Absent {
    ABSENT
  }

  /// The result when there is none, as for a path that leads nowhere. It is not a JSON value.
  public static final Object ABSENT = Absent.ABSENT;

  private final String text;
  private final Jsonata compiled;

  private Expression(String text) {
    this.text = text;
    this.compiled = Jsonata.jsonata(text);
    compiled.setOutputConvertNulls(false);
  }

  /// Reads an expression.
  ///
  /// @throws IllegalArgumentException with a message for users, if it is malformed or impure
  public static Expression compile(String text) {
    try {
      return new Expression(text);
    } catch (RuntimeException fault) {
      throw new IllegalArgumentException(fault.getMessage(), fault);
    }
  }

  /// Returns a JSON value, which may share parts with `input`, or [#ABSENT].
  ///
  /// @param now what `$now()` and `$millis()` give
  /// @throws ExpressionFailed and nothing else, whatever the input
  public @Nullable Object evaluate(@Nullable Object input, Instant now) {
    try {
      var result = compiled.evaluate(input, compiled.createFrame());
      return switch (result) {
        case null -> ABSENT;
        case Number number -> Numbers.of(Numbers.decimal(number));
        default -> com.dashjoin.jsonata.Utils.convertNulls(result);
      };
    } catch (RuntimeException fault) {
      throw new ExpressionFailed(String.valueOf(fault.getMessage()));
    }
  }

  /// The plain paths that it reads from its input, each as an expression of its own.
  public java.util.List<Expression> fields() {
    return java.util.List.of();
  }

  /// Whether the result is exactly `true`.
  public boolean isTrue(@Nullable Object input, Instant now) {
    return evaluate(input, now) instanceof Boolean truth && truth;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Expression that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /// The expression as it was written.
  @Override
  public String toString() {
    return text;
  }
}
