package weir.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weir.value.Json;
import weir.where.FieldPath;

/// Draws payloads and conditions from values on which databases tend to disagree.
final class RandomData {
  static final List<String> NAMES = List.of("a", "b", "0", "a.b", "$x", "", "q\"\\`'\n", "é😀");

  private static final List<String> NUMBERS =
      List.of(
          ("0 1 -1 2.5 0.1 0.10000000000000000001 0.09999999999999999999 0.30000000000000004"
                  + " 9007199254740992 9007199254740993 9007199254740992.5 9223372036854775807"
                  + " 9223372036854775808 9.223372036854776e18 -9223372036854775808"
                  + " -9.223372036854776e18 1e23 1e400 -1e400 1e-400 4.9e-324 1.7976931348623157e308")
              .split(" ", -1));

  private static final List<String> TEXTS =
      Stream.of(
              "", "1", "a", "A", "a\0", "a\0b", "ab", "$a", "%", "é", "\uffee", "😀", "[1]", "true",
              "'\"\\")
          .map(text -> Json.write(text).toString())
          .toList();

  private static final List<String> TIMES =
      List.of(
          "\"2026-03-29\"",
          "\"2026-03-29 00:59\"",
          "\"2026-03-29t01:00:00z\"",
          "\"2026-03-29T01:29:59.999999999\"",
          "\"2026-03-29T03:00:00.5+02:00\"",
          "\"2026-03-29T03:00-0930\"",
          "\"2026-03-29 03:00:00+17\"",
          "\"2024-02-29T23:59:59Z\"",
          "\"1969-12-31T23:59:59.9995Z\"",
          "\"1890-01-01T23:06:40Z\"",
          "\"0001-01-01T00:00:00Z\"",
          "\"9999-12-31T23:59:59Z\"",
          "\"2026-02-30T00:00:00Z\"",
          "\"2026-03-29T24:00:00Z\"",
          "\"2026-03-29\\n\"",
          "\"29 March 2026\"",
          "\"1774746000000\"",
          "1774746000000",
          "1774745999999.5",
          "-0.5",
          "1e30",
          "1e400",
          "null",
          "[1774746000000]");

  private final Random random;

  RandomData(long seed) {
    random = new Random(seed);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /// Besides the odd fields, `at` may be a time and `n` may be a number that adds up exactly.
  String payload() {
    var n = oneOf(List.of("1", "-7", "2.5", "0.125", "4000000000", "\"3\"", "null"));
    return "{\"at\":" + oneOf(TIMES) + ",\"n\":" + n + "," + fields(0) + "}";
  }

  FieldPath field() {
    return random.nextInt(4) > 0
        ? FieldPath.of(oneOf(NAMES))
        : FieldPath.of(oneOf(NAMES), oneOf(NAMES));
  }

  String condition(int depth) {
    return switch (random.nextInt(depth < 2 ? 11 : 8)) {
      case 0, 1, 2 ->
          field()
              + oneOf(List.of("=", "!=", "<", "<=", ">", ">="))
              + oneOf(oneOf(List.of(NUMBERS, TEXTS)));
      case 3 -> field() + oneOf(List.of(" = ", " != ")) + scalar();
      case 4 -> field() + " in [" + several(this::scalar) + "]";
      case 5 -> scalar() + " in " + field();
      case 6 -> "$exists(" + field() + ")";
      case 7 -> "$contains(" + field() + ", " + oneOf(TEXTS) + ")";
      case 8 -> "$not(" + condition(depth + 1) + ")";
      default ->
          "(" + condition(depth + 1) + oneOf(List.of(" and ", " or ")) + condition(depth + 1) + ")";
    };
  }

  private String fields(int depth) {
    return Stream.generate(() -> Json.write(oneOf(NAMES)) + ":" + value(depth + 1))
        .limit(9)
        .collect(joining(","));
  }

  private String value(int depth) {
    return switch (random.nextInt(depth < 3 ? 10 / depth + 2 : 1)) {
      case 1 -> "[" + several(() -> value(depth + 1)) + "]";
      case 2, 3 -> "{" + fields(depth) + "}";
      default -> scalar();
    };
  }

  private String scalar() {
    return oneOf(oneOf(List.of(NUMBERS, NUMBERS, TEXTS, TEXTS, List.of("true", "false", "null"))));
  }

  private String several(Supplier<String> item) {
    return Stream.generate(item).limit(random.nextInt(5)).collect(joining(","));
  }
}
