package weir.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static weir.rules.Outcomes.outcome;
import static weir.rules.Outcomes.rules;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.value.Bytes;

class PipelineTest {
  private static Pipeline parse(String yaml) {
    return Pipeline.parse(yaml, Map.of(), Map.of());
  }

  @Test
  void theMostSpecificOptionWinsAndBroaderStepsRunFirst() {
    var pipeline =
        parse(
            """
            sources:
              hall-1: {retention: forever, steps: [{set: {p: p & "c"}}]}
              hall-*: {owner: halls, key: none, steps: [{set: {p: p & "b"}}]}
              "*": {owner: all, retention: 90d, key: id, steps: [{set: {p: p & "a"}}]}
            """);
    var hall = pipeline.rulesFor("hall-1");
    var other = pipeline.rulesFor("other");

    assertThat(outcome(hall, "{\"p\":\"\"}")).isEqualTo("{\"p\":\"abc\"}");
    assertThat(hall.owner()).contains("halls");
    assertThat(hall.retention()).isEmpty();
    assertThat(hall.ordered()).isFalse();
    assertThat(other.retention()).contains(Duration.ofDays(90));
    assertThat(other.ordered()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id   | {"o":{"id":1},"id":"a"}   | a
          id   | {"id":1,"id":7.0}         | 7
          o.id | {"o":{"x":[1],"id":true}} | true
          id   | {"id":{"a":1}}            |
          id   | [{"id":1}]                |
          none | {"none":1}                |
          """)
  void theKeyIsReadFromTheRawPayload(String key, String payload, String expected) {
    assertThat(rules("key: " + key).keyOf(Bytes.utf8(payload))).isEqualTo(expected);
  }

  @Test
  void reportsEveryMistakeWithItsLine() {
    var mistakes =
        Pipeline.check(
            """
            sources:
              a:
                retension: 90d
                nulls: rejct
                owner: x
                owner: y
                steps:
                  - renam: {a: b}
                  - cast: {a: numbr}
                  - set: {f: $round(x, 2)}
                  - require: $random() > 0
                  - mask: ["items[*].email"]
                  - cast: {t: {type: timestamp, format: "YYYY-MM-DD"}}
                  - cast: {t: {type: timestamp, format: "yyyy-MM-dd hh:mm"}}
                  - cast: {t: {type: timestamp, zone: Europe/Madird}}
                  - lookup: {table: t, by: id}
                webhook: {verify: github, secret: "${HOME}"}
                headers: {auth: Authorization}
                schema: {type: objekt}
              a/b:
            """);

    assertThat(mistakes.stream().map(Mistake::line).distinct())
        .containsExactly(3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20);
    assertThat(mistakes.toString())
        .contains(
            "3:5: ",
            "\"retention\"?",
            "\"reject\"?",
            "already on line 5",
            "\"rename\"?",
            "\"number\"?")
        .contains("Put the whole value in quotes", "Europe/Madrid");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sources:⏎→a: {}                                     | 2 | spaces
          sources:⏎  a:⏎    steps:⏎      - require: a ? b : c | 4 | quotes
          sources:⏎  *-x: {}                                  | 2 | quotes
          sources:⏎  a:⏎    steps:⏎      - require: !a        | 4 | $not
          sources: &s {a: *s}                                 | 1 | too deep
          sources: {}⏎---⏎sources: {}                         | 2 | document
          sources: [a]                                        | 1 | not a list
          sources: {a: {steps: [{mask: }]}}                   | 1 | required
          sources: {a: {schema: {pattern: "(?=a)"}}}          | 1 | lookaround
          """)
  void explainsBrokenYaml(String yaml, int line, String words) {
    assertThat(Pipeline.check(yaml.replace('⏎', '\n').replace('→', '\t')))
        .anyMatch(mistake -> mistake.line() == line && mistake.message().contains(words));
  }

  @Test
  void readsAFileAsEditorsSaveIt() {
    var yaml =
        """
        \uFEFF---
        sources:\t
          a: &base
            owner:\tno\t# a comment
            description: 1.10
        \t
          b:
            <<: *base
            owner: on
        """;
    var pipeline = parse(yaml.replace("\n", "\r\n"));

    assertThat(pipeline.rulesFor("a").owner()).contains("no");
    assertThat(pipeline.rulesFor("b").owner()).contains("on");
    assertThat(pipeline.rulesFor("b").description()).contains("1.10");
  }

  @Test
  void aSchemaReadsNothingOutsideItself(@TempDir Path folder) throws IOException {
    var other = Files.writeString(folder.resolve("other.json"), "{}").toUri().toString();

    for (var target : new String[] {other, "classpath:schemas/pipeline.json"}) {
      assertThat(Pipeline.check("sources: {a: {schema: {$ref: '" + target + "'}}}")).hasSize(1);
    }
  }

  @Test
  void aMissingSecretOrTableStopsApplyingButNotLoading() {
    var yaml =
        """
        sources:
          a: {webhook: {verify: token, secret: "${WEIR_SECRET_A}"}}
          b: {steps: [{lookup: {table: rooms, by: id, into: r}}]}
        """;
    var loaded = Pipeline.load(yaml, Map.of(), Map.of());

    assertThat(catchThrowableOfType(InvalidPipeline.class, () -> parse(yaml)).mistakes())
        .extracting(Mistake::line)
        .containsExactly(2, 3);
    assertThat(loaded.tables()).containsExactly("rooms");
    assertThat(outcome(loaded.rulesFor("b"), "{\"id\":1}")).isEqualTo("table_missing at id");
    assertThat(WebhookTest.status(loaded.rulesFor("a"), Map.of("Authorization", "Bearer "), "{}"))
        .isEqualTo(503);
  }
}
