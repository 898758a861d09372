package weir.where;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fault.Problem;
import weir.testing.Fuzzing;
import weir.value.Json;

class WhereFuzzTest {
  private static final Object PAYLOAD =
      Json.object("a", 1L, "b", Json.object("c", "x"), "t", List.of("x", 2.5));

  static Stream<byte[]> conditions() {
    return Fuzzing.seeds(
        "a > -1.5e3 and (`b`.c != 'x\\n' or $not(~x~ in t))",
        "$exists(a) or $contains(b.c, ~\\u00e9~) and a in [1, null, true]",
        "Body Mass (g).`a``b`");
  }

  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void conditions(byte[] input) {
    var text = new String(input, UTF_8);
    var where = parsed(text, Where::parse);
    if (where != null) {
      where.matches(PAYLOAD);
      assertThat(Where.parse(written(where))).isEqualTo(where);
    }
    var field = parsed(text, FieldPath::parse);
    if (field != null) {
      assertThat(FieldPath.parse(field.toString())).isEqualTo(field);
      assertThat(Where.parse("$exists(" + field + ")")).isEqualTo(new Where.Exists(field));
    }
  }

  /// With no brackets but those that the text must have had, so that it nests no deeper.
  private static String written(Where where) {
    return switch (where) {
      case Where.All(var parts)
          when parts.size() == 2
              && parts.getFirst() instanceof Where.Exists(var field)
              && parts
                  .getLast()
                  .equals(new Where.Not(new Where.Compare(field, Operator.EQUAL, null))) ->
          field + " != null";
      case Where.All(var parts) ->
          joined(parts, " and ", part -> part instanceof Where.All || part instanceof Where.Any);
      case Where.Any(var parts) when parts.isEmpty() -> "a in []";
      case Where.Any(var parts)
          when parts.size() == 1 && parts.getFirst() instanceof Where.Compare only ->
          only.field() + " in [" + Json.write(only.literal()) + "]";
      case Where.Any(var parts) -> joined(parts, " or ", part -> part instanceof Where.Any);
      case Where.Not(var part) -> "$not(" + written(part) + ")";
      case Where.Exists(var field) -> "$exists(" + field + ")";
      case Where.Compare(var field, var operator, var literal) ->
          field + operator.symbol() + Json.write(literal);
      case Where.Has(var field, var literal) -> Json.write(literal) + " in " + field;
      case Where.Contains(var field, var part) ->
          "$contains(" + field + "," + Json.write(part) + ")";
    };
  }

  private static String joined(List<Where> parts, String word, Predicate<Where> bracketed) {
    return String.join(
        word,
        parts.stream()
            .map(part -> bracketed.test(part) ? "(" + written(part) + ")" : written(part))
            .toList());
  }

  private static <T> T parsed(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (Problem mistake) {
      assertThat((int) mistake.extras().get("column")).isBetween(1, text.length() + 1);
      return null;
    }
  }
}
