package weir.where;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// The names that lead from a payload to one of its values. A path never reaches through an array.
public record FieldPath(List<String> steps) {
  /// What [#in] gives for a field that is not there, which is not the same as null.
  public static final Object ABSENT = new Object();

  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  public FieldPath {
    steps = List.copyOf(steps);
  }

  public static FieldPath of(String... steps) {
    return new FieldPath(List.of(steps));
  }

  /// Reads a field that stands alone, as in `groupBy`. Dots part the names. A name needs backticks
  /// only if it holds a dot or is empty, so `Body Mass (g)` can be written as it is.
  ///
  /// @throws Problem `bad_field`
  public static FieldPath parse(String text) {
    return Parser.field(text);
  }

  /// The value in a payload that [weir.value.Json] has read, or [#ABSENT].
  public @Nullable Object in(@Nullable Object payload) {
    var value = payload;
    for (var step : steps) {
      if (!(value instanceof Map<?, ?> fields) || !fields.containsKey(step)) {
        return ABSENT;
      }
      value = fields.get(step);
    }
    return value;
  }

  /// The names joined by dots, for a column's heading.
  public String label() {
    return String.join(".", steps);
  }

  /// As it is written in a condition.
  @Override
  public String toString() {
    return steps.stream()
        .map(step ->
            PLAIN.matcher(step).matches() && !Lexer.KEYWORDS.contains(step)
                ? step
                : "`" + step.replace("`", "``") + "`")
        .collect(joining("."));
  }
}
