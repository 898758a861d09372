package weir.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.record.Fate;
import weir.settings.Setting;
import weir.value.Bytes;
import weir.value.Json;

class ExamplesTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("weir.root"), "examples");
  private static final Map<String, String> SECRETS =
      Map.of("WEIR_SECRET_GITHUB", "a", "WEIR_SECRET_STRIPE", "b");

  @ParameterizedTest
  @CsvSource({"sensors, sensor-hall", "webhooks, github stripe", "logs, logs-web"})
  void anExampleGivesWhatItShows(String name, String sources) throws IOException {
    var folder = EXAMPLES.resolve(name);
    var yaml = Files.readString(folder.resolve("pipeline.yaml"));
    var tables = new HashMap<String, ReferenceTable>();
    for (var table : Pipeline.load(yaml, SECRETS, Map.of()).tables()) {
      var rows = Json.read(Bytes.of(Files.readAllBytes(folder.resolve(table + ".json"))));
      tables.put(table, ReferenceTable.of((List<?>) rows));
    }
    var pipeline = Pipeline.parse(yaml, SECRETS, tables);

    var fates = new ArrayList<String>();
    for (var source : sources.split(" ", -1)) {
      for (var line : Files.readAllLines(folder.resolve(source + ".ndjson"))) {
        fates.add(
            Json.write(fate(pipeline.rulesFor(source).clean(Bytes.utf8(line), Outcomes.NOW)))
                .toString());
      }
    }

    assertThat(fates).isEqualTo(Files.readAllLines(folder.resolve("expected.ndjson")));
    var asJson = Json.write(Setting.root(YamlFile.read(yaml).tree(), Map.of()).value());
    var editorSchema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(EditorSchemaTest.text());
    assertThat(editorSchema.validate(asJson.toString(), InputFormat.JSON)).isEmpty();
  }

  private static Object fate(Cleaning cleaning) {
    return switch (cleaning) {
      case Cleaning.Kept(var payload) -> Json.object("stored", payload);
      case Cleaning.Stopped(Fate.DeadLetter letter) ->
          Json.object("deadLetter", letter.code(), "field", letter.field());
      case Cleaning.Stopped(var fate) -> Json.object("filtered", ((Fate.Filtered) fate).step());
    };
  }
}
