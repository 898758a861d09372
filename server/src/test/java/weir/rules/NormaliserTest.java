package weir.rules;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static weir.rules.Outcomes.outcome;
import static weir.rules.Outcomes.rules;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weir.value.Bytes;
import weir.value.Json;

class NormaliserTest {
  private static final SourceRules NO_RULES = Pipeline.EMPTY.rulesFor("s");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":9007199254740993,"b":0.1234567890123456789}  | {"a":9007199254740993,"b":0.1234567890123456789}
          {"o":{"n":1234567890123456789012345678901234567891}} | inexact_value at o.n
          {"a":1e6144,"b":1e-6176}                  | {"a":1E+6144,"b":1E-6176}
          {"a":1e6145}                              | inexact_value at a
          {"a":[1e-6177]}                           | inexact_value at a
          {"a":1e99999999999}                       | inexact_value at a
          { "a": 1.50, "b": 2.0, "c": 1e2, "d": -0 } | {"a":1.5,"b":2,"c":100,"d":0}
          {"a.b":1,"$x":2,"":3,"d":{"$date":5}}     | {"a.b":1,"$x":2,"":3,"d":{"$date":5}}
          {"a":"a\\u0000b","b":"\\ud83d\\ude00"}    | {"a":"a\\u0000b","b":"😀"}
          {"a":["\\ud83d"]}                         | inexact_value at a
          {"a":1,"a":2}                             | {"a":2}
          {"a":1,"a":null}                          | empty_record
          {"a":null,"b":{"c":null},"d":null}        | {"b":{"c":null}}
          {}                                        | empty_record
          null                                      | empty_record
          [1]                                       | not_an_object
          "text"                                    | not_an_object
          """)
  void keepsAValueExactlyOrNamesItsField(String payload, String expected) {
    assertThat(outcome(NO_RULES, payload)).isEqualTo(expected);
  }

  @Test
  void aNameThatAStoreWouldChangeIsADeadLetter() {
    assertThat(outcome(NO_RULES, "{\"k\\u0000\":1}")).startsWith("inexact_value at k");
    assertThat(outcome(NO_RULES, "{\"a\":[{\"\\\\ud83d\":1,\"k\\ud83d\":1}]}"))
        .isEqualTo("inexact_value at a.k\\ud83d");
  }

  @Test
  void allows64LevelsAndNoMore() {
    assertThat(outcome(NO_RULES, nested(63))).isEqualTo(nested(63));
    assertThat(outcome(NO_RULES, nested(64))).isEqualTo("too_deep at a");
    assertThat(outcome(NO_RULES, nested(100_000))).isEqualTo("too_deep");
  }

  private static String nested(int arrays) {
    return "{\"a\":" + "[".repeat(arrays) + "]".repeat(arrays) + "}";
  }

  @Test
  void aPayloadInNormalFormIsNotCopied() {
    var payload = Bytes.utf8("xx{\"id\":\"é-1\",\"t\":[21.5,-3,true,{}]}xx");
    var slice = payload.slice(2, payload.length() - 2);

    assertThat(((Cleaning.Kept) NO_RULES.clean(slice, Outcomes.NOW)).payload()).isSameAs(slice);
  }

  @ParameterizedTest
  @EnumSource
  void theScanGivesTheSameBytesAsTheTree(Nulls nulls) {
    var random = new Random(nulls.name().hashCode());
    int scanned = 0;
    for (int i = 0; i < 15_000; i++) {
      var padded = Bytes.utf8("1" + object(random, 0) + blank(random) + "1");
      var json = padded.slice(1, padded.length() - 1);
      var quick = PlainScan.normalise(json, nulls);
      if (quick != null) {
        scanned++;
        var tree = Normaliser.read(json);
        nulls.applyTo(tree);
        assertThat(quick).as("%s", json).isEqualTo(Normaliser.write(tree));
      }
    }
    assertThat(scanned).isBetween(2_000, 13_000);
  }

  private static String object(Random random, int depth) {
    int fields = random.nextInt(30) == 0 ? 20 : random.nextInt(4);
    return Stream.generate(() ->
            blank(random)
                + '"'
                + (fields > 4 ? "k" + random.nextInt(200) : text(random, 3))
                + '"'
                + blank(random)
                + ':'
                + (fields > 4 ? "1" : value(random, depth)))
        .limit(fields)
        .collect(joining(",", "{", blank(random) + "}"));
  }

  private static String value(Random random, int depth) {
    var value =
        switch (random.nextInt(depth < 3 ? 9 : 7)) {
          case 0, 1 -> pick(random, "null", "null", "true", "false");
          case 2, 3 -> '"' + text(random, 20) + '"';
          case 4, 5, 6 ->
              pick(random, "", "-")
                  + (random.nextInt(3) == 0 ? "0" : (1 + random.nextInt(9)) + digits(random))
                  + (random.nextBoolean() ? "" : "." + digits(random) + random.nextInt(10))
                  + (random.nextInt(20) == 0 ? pick(random, "e2", "E-3") : "");
          case 7 -> object(random, depth + 1);
          default ->
              Stream.generate(() -> value(random, depth + 1))
                  .limit(random.nextInt(3))
                  .collect(joining(",", "[", blank(random) + "]"));
        };
    return blank(random) + value + blank(random);
  }

  private static String digits(Random random) {
    return Stream.generate(() -> pick(random, "0", "0", "1", "5", "9"))
        .limit(random.nextInt(random.nextBoolean() ? 8 : 36))
        .collect(joining());
  }

  private static String text(Random random, int longest) {
    return Stream.generate(() ->
            random.nextInt(8) > 0
                ? pick(random, "a", "b", " ", "/", "#", "]", "é", "€", "😀", "\u007f", "\u2028")
                : pick(random, "\\\"", "\\\\", "\\/", "\\n", "\\t", "\\b", "\\f", "\\r", "\\u0061"))
        .limit(random.nextInt(longest))
        .collect(joining());
  }

  private static String blank(Random random) {
    return random.nextInt(6) > 0 ? "" : pick(random, " ", "\r\n", "\t ");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void rejectingNullsDropsThePenguinsThatPandasDrops() throws IOException {
    var data = System.getenv("WEIR_TEST_DATA");
    assumeTrue(data != null, "WEIR_TEST_DATA is not set");
    var penguins =
        (List<?>) Json.read(Bytes.of(Files.readAllBytes(Path.of(data, "penguins.json"))));
    var rules = rules("nulls: reject");

    assertThat(
            penguins.stream()
                .map(penguin -> outcome(rules, Json.write(penguin).toString()))
                .collect(groupingBy(outcome -> outcome.startsWith("null_field at "), counting())))
        .isEqualTo(Map.of(false, 334L, true, 10L));
  }
}
