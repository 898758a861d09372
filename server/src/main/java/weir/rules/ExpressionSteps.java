package weir.rules;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.expression.Expression;
import weir.expression.ExpressionFailed;
import weir.settings.Setting;
import weir.value.Excerpts;

/// The steps that run an expression.
final class ExpressionSteps {
  private static final Expression PLACEHOLDER = Expression.compile("true");

  private ExpressionSteps() {}

  static Step.Action set(Setting setting) {
    var assignments = Steps.byField(setting, Setting::expression);
    return (Map<String, @Nullable Object> payload, Instant ingestedAt) -> {
      for (var entry : assignments) {
        var value = evaluate(entry.value(), entry.field().toString(), payload, ingestedAt);
        if (!Expression.ABSENT.equals(value)) {
          entry.field().put(payload, Trees.copy(value));
        }
      }
      return true;
    };
  }

  static Step.Action dropIf(Setting setting) {
    var condition = setting.expression().orElse(PLACEHOLDER);
    var field = firstField(condition);
    return (Map<String, @Nullable Object> payload, Instant ingestedAt) ->
        !(evaluate(condition, field, payload, ingestedAt) instanceof Boolean holds && holds);
  }

  static Step.Action require(Setting setting) {
    var condition = setting.expression().orElse(PLACEHOLDER);
    var field = firstField(condition);
    return (Map<String, @Nullable Object> payload, Instant ingestedAt) -> {
      var result = evaluate(condition, field, payload, ingestedAt);
      if (result instanceof Boolean holds && holds) {
        return true;
      }
      var found =
          condition.fields().stream()
              .map(read -> read + " is " + describe(read.evaluate(payload, ingestedAt)))
              .collect(joining(", "));
      var verdict =
          result instanceof Boolean ? "is false" : "gives " + describe(result) + ", not true";
      throw new Rejection(
          "requirement_failed",
          field,
          "The requirement "
              + condition
              + " "
              + verdict
              + (found.isEmpty() ? "." : ": " + found + "."));
    };
  }

  private static @Nullable Object evaluate(
      Expression expression,
      @Nullable String field,
      Map<String, @Nullable Object> payload,
      Instant ingestedAt) {
    try {
      return expression.evaluate(payload, ingestedAt);
    } catch (ExpressionFailed fault) {
      throw Rejection.of(fault, field, "The expression " + expression);
    }
  }

  private static @Nullable String firstField(Expression condition) {
    return condition.fields().stream().findFirst().map(Expression::toString).orElse(null);
  }

  private static String describe(@Nullable Object value) {
    return Expression.ABSENT.equals(value) ? "absent" : Excerpts.describe(value);
  }
}
