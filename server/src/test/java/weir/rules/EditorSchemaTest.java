package weir.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.engine.DeliverySettings;
import weir.settings.Setting;

/// Given a name that is like none it knows, the parser lists those it does. The schema for editors
/// has to list the same.
class EditorSchemaTest {
  private static final String LIST_FOLLOWS = "Choose from: ";

  static String text() throws IOException {
    return Resources.toString(Resources.getResource("schemas/pipeline.json"), UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /properties                             | zzzzzz: 1
          /$defs/source/properties                | sources: {a: {zzzzzz: 1}}
          /$defs/source/properties/nulls/enum     | sources: {a: {nulls: zzzzzz}}
          /$defs/webhook/properties               | sources: {a: {webhook: {zzzzzz: 1}}}
          /$defs/webhook/properties/verify/enum   | sources: {a: {webhook: {verify: zzzzzz}}}
          /$defs/step/properties                  | sources: {a: {steps: [{zzzzzz: 1}]}}
          /$defs/type/enum                        | sources: {a: {steps: [{cast: {a: zzzzzz}}]}}
          /$defs/cast/properties                  | sources: {a: {steps: [{cast: {a: {zzzzzz: 1}}}]}}
          /$defs/cast/properties/ambiguous/enum   | sources: {a: {steps: [{cast: {a: {ambiguous: zzzzzz}}}]}}
          /$defs/lookup/properties                | sources: {a: {steps: [{lookup: {zzzzzz: 1}}]}}
          /$defs/lookup/properties/missing/enum   | sources: {a: {steps: [{lookup: {missing: zzzzzz}}]}}
          """)
  void listsTheNamesThatTheParserKnows(String pointer, String yaml) throws IOException {
    assertSameNames(pointer, Pipeline.check(yaml).stream().map(Mistake::message).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /$defs/delivery/properties  | zzzzzz: 1
          /$defs/bulk/properties      | bulk: {zzzzzz: 1}
          /$defs/delete/properties    | delete: {zzzzzz: 1}
          /$defs/oauth2/properties    | oauth2: {zzzzzz: 1}
          /$defs/delivery/properties/on-status/additionalProperties/enum | on-status: {404: zzzzzz}
          """)
  void listsTheNamesThatADeliveryKnows(String pointer, String yaml) throws IOException {
    var delivery = Setting.root(YamlFile.read(yaml).tree(), Map.of());
    List.of("sources", "topic", "start").forEach(delivery::get);
    var _ = DeliverySettings.read(delivery);

    assertSameNames(pointer, delivery.mistakes().stream().map(Object::toString).toList());
  }

  private static void assertSameNames(String pointer, List<String> mistakes) throws IOException {
    var hint =
        mistakes.stream()
            .filter(message -> message.contains(LIST_FOLLOWS))
            .findFirst()
            .orElseThrow();
    var known =
        hint.substring(hint.indexOf(LIST_FOLLOWS) + LIST_FOLLOWS.length(), hint.length() - 1);
    var listed = JsonMapper.shared().readTree(text()).at(pointer);

    assertThat(
            listed.isArray()
                ? listed.valueStream().map(JsonNode::asString).toList()
                : List.copyOf(listed.propertyNames()))
        .containsExactlyInAnyOrder(known.split(", ", -1));
  }
}
