package weir.expression;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.value.Json;

/// A compiled JSONata expression over the values of [Json]. Safe to share between threads.
///
/// Weir evaluates the language itself, because the JSONata library computes in doubles and can
/// bound its work only by the clock.
public final class Expression {
  private enum Absent {
    ABSENT
  }

  /// The result when there is none, as for a path that leads nowhere. It is not a JSON value.
  public static final Object ABSENT = Absent.ABSENT;

  private static final int MAX_LENGTH = 10_000;

  private final String text;
  private final Node root;

  private Expression(String text, Node root) {
    this.text = text;
    this.root = root;
  }

  /// Reads an expression.
  ///
  /// @throws IllegalArgumentException with a message for users, if it is malformed or impure
  public static Expression compile(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "An expression has at most " + MAX_LENGTH + " characters.");
    }
    return new Expression(text.strip(), Parser.parse(text));
  }

  /// Returns a JSON value, which may share parts with `input`, or [#ABSENT].
  ///
  /// @param now what `$now()` and `$millis()` give
  /// @throws ExpressionFailed and nothing else, whatever the input
  public @Nullable Object evaluate(@Nullable Object input, Instant now) {
    var run = new Evaluator(input, now);
    var result = run.evaluate(root, input, new Evaluator.Scope(null));
    run.budget.weigh(result);
    Values.requireJson(result);
    return result;
  }

  /// The plain paths that it reads from its input, each as an expression whose text is the names
  /// joined by dots.
  public List<Expression> fields() {
    return fieldsOf(root).distinct().toList();
  }

  private static Stream<Expression> fieldsOf(Node node) {
    var name = dottedName(node);
    if (name != null) {
      return Stream.of(new Expression(name, node));
    }
    List<Node> parts =
        switch (node) {
          case Node.Binary binary -> List.of(binary.left(), binary.right());
          case Node.Condition(var test, var then, var otherwise) -> List.of(test, then, otherwise);
          case Node.Call call -> call.arguments();
          case Node.Block block -> block.parts();
          case Node.Path path -> List.of(path.from());
          case Node.Filter filter -> List.of(filter.items());
          default -> List.of();
        };
    return parts.stream().flatMap(Expression::fieldsOf);
  }

  private static @Nullable String dottedName(Node node) {
    if (node instanceof Node.Path(var from, Node.Name(var last))) {
      var first = dottedName(from);
      return first == null ? null : first + "." + last;
    }
    return node instanceof Node.Name(var name) ? name : null;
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
