package weir.where;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fault.Problem;
import weir.value.Bytes;
import weir.value.Json;

class WhereTest {
  private static final Object PAYLOAD =
      Json.read(
          Bytes.utf8(
              """
              {"n": 9007199254740993, "r": 0.1, "t": "it's", "yes": true, "none": null, "order": 1,
               "tags": ["a", 2, ["b"]], "o": {"k": 1}, "os": [{"k": 1}], "a b": 1, "face": "😀"}
              """));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          n = 9007199254740993 and n > 9007199254740992 | true
          r = 1e-1 and r < 0.10000000000000000001       | true
          0 < r and `a b` = 1.0 and order = 1           | true
          t = "it's" and t = 'it\\'s'                    | true
          face > "\\uffee"                               | true
          r = 1 and r = 2 or yes = true                 | true
          r = 1 and (r = 2 or yes = true)               | false
          t != 1 or absent != 1 or absent = null        | false
          $not(absent = 1) and $exists(none)            | true
          none = null and t != null and yes != false    | true
          none != null or absent != null                | false
          "a" in tags and 2 in tags and 0.1 in r        | true
          "b" in tags or tags = "a" or r in []          | false
          o.k in [0, 1] and $not(os.k = 1)              | true
          $contains(t, "t'") and $not($contains(t, "I")) | true
          """)
  void meansWhatItSays(String condition, boolean expected) {
    assertThat(Where.parse(condition).matches(PAYLOAD)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a == 1            | 3
          a = ok            | 5
          Body Mass > 1     | 6
          `😀` = 1 AND b = 2 | 9
          a = "open         | 5
          a = "\\ud83d"      | 5
          a = "\\q"          | 5
          (a = 1            | 7
          a < true          | 3
          $sum(a) > 1       | 1
          a                 | 2
          a = 1e99999       | 5
          a = 0.12345678901234567890123456789012345 | 5
          """)
  void aMistakePointsAtItsColumn(String condition, int column) {
    assertThatThrownBy(() -> Where.parse(condition))
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.extras()).containsEntry("column", column));
  }

  @Test
  void refusesWhatIsTooDeepOrTooLong() {
    for (var text :
        List.of("(".repeat(5000), "a=1" + " or a=1".repeat(500), " ".repeat(9000) + "a=1")) {
      assertThatThrownBy(() -> Where.parse(text)).extracting("code").isEqualTo("bad_where");
    }
  }

  @Test
  void anyTextIsReadOrRefused() {
    var pieces =
        "a ` \" ' \\ ( ) [ ] , . $ not exists contains in = ! < 1 - e null 😀 \ud83d"
            .split(" ", -1);
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      var text = new StringBuilder();
      random.ints(random.nextInt(8), 0, pieces.length).forEach(p -> text.append(pieces[p]));
      try {
        assertThat(Where.parse(text.toString())).isNotNull();
      } catch (Problem problem) {
        assertThat(problem.code()).isEqualTo("bad_where");
      }
    }
  }

  @Test
  void aFieldAloneNeedsBackticksOnlyForDots() {
    assertThat(FieldPath.parse("Body Mass (g)")).isEqualTo(FieldPath.of("Body Mass (g)"));
    assertThat(FieldPath.parse("a.`b.c`.``")).isEqualTo(FieldPath.of("a", "b.c", ""));
    var odd = FieldPath.of("`", "", " x ", "in", "a`b");
    assertThat(FieldPath.parse(odd.toString())).isEqualTo(odd);
    assertThatThrownBy(() -> FieldPath.parse("a..b")).extracting("code").isEqualTo("bad_field");
  }
}
