package weir.where;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// A condition on a payload. [#matches] defines what it means, and each store must agree.
///
/// A literal is null, a `Boolean`, a `String`, or a number in the form that [weir.value.Numbers]
/// gives it.
public sealed interface Where {
  /// Reads what a user wrote.
  ///
  /// @throws Problem `bad_where`, with the `column` of the mistake
  static Where parse(String text) {
    return Parser.condition(text);
  }

  /// Takes a payload that [weir.value.Json] has read.
  default boolean matches(@Nullable Object payload) {
    return switch (this) {
      case All(var parts) -> parts.stream().allMatch(part -> part.matches(payload));
      case Any(var parts) -> parts.stream().anyMatch(part -> part.matches(payload));
      case Not(var part) -> !part.matches(payload);
      case Exists(var field) -> !FieldPath.ABSENT.equals(field.in(payload));
      case Compare(var field, var operator, var literal) ->
          holds(field.in(payload), operator, literal);
      case Has(var field, var literal) ->
          field.in(payload) instanceof List<?> items
              ? items.stream().anyMatch(item -> holds(item, Operator.EQUAL, literal))
              : holds(field.in(payload), Operator.EQUAL, literal);
      case Contains(var field, var part) ->
          field.in(payload) instanceof String text && text.contains(part);
    };
  }

  private static boolean holds(
      @Nullable Object value, Operator operator, @Nullable Object literal) {
    var order = Values.compare(value, literal);
    return order.isPresent() && operator.holds(order.getAsInt());
  }

  record All(List<Where> parts) implements Where {}

  /// With no parts, this is false.
  record Any(List<Where> parts) implements Where {}

  record Not(Where part) implements Where {}

  /// The field is there, even if it is null.
  record Exists(FieldPath field) implements Where {}

  /// False unless the field has the literal's type. Null and booleans come only with `=`.
  record Compare(FieldPath field, Operator operator, @Nullable Object literal) implements Where {}

  /// The field is an array with an item equal to the literal, or is equal to it itself.
  record Has(FieldPath field, @Nullable Object literal) implements Where {}

  /// The field is text that holds `part`, in the same letter case.
  record Contains(FieldPath field, String part) implements Where {}
}
