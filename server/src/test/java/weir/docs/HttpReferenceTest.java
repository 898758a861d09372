package weir.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import weir.testing.Setup;
import weir.testing.SharedWeir;

/// Holds the pages on routes and metrics to what a running Weir serves.
class HttpReferenceTest extends SharedWeir {
  private record Section(String title, String paths) {}

  /// What none of these takes is a page or file of the console.
  private static final List<Section> SECTIONS =
      List.of(
          new Section("Ingestion", "/api/ingestion.*"),
          new Section("Queries", "/api/query.*"),
          new Section("Dead letters", "/api/dead-letters.*"),
          new Section("The pipeline", "/api/pipeline.*"),
          new Section("Deliveries", "/api/deliveries.*"),
          new Section("Operation", "/(api|health|metrics|schemas|openapi).*"));

  HttpReferenceTest() {
    super(Setup.EMBEDDED);
  }

  @Test
  void theApiPageDescribesEveryRoute() throws IOException {
    var left = new ArrayList<>(api().get("/openapi.json").expect(200).get("paths").properties());
    var page = new StringBuilder();
    for (var section : SECTIONS) {
      page.append("\n## ").append(section.title).append('\n');
      var paths = left.stream().filter(path -> path.getKey().matches(section.paths)).toList();
      left.removeAll(paths);
      for (var path : paths) {
        path.getValue()
            .forEachEntry(
                (method, operation) -> page.append(describe(method, path.getKey(), operation)));
      }
    }

    assertThat(left)
        .allSatisfy(
            path -> assertThat(path.getValue().at("/get/summary").asString()).contains("console"));
    Page.at("docs/http-api.md").assertGenerated(page.toString());
  }

  private static String describe(String method, String path, JsonNode operation) {
    var rows = new StringBuilder();
    for (var parameter : operation.get("parameters")) {
      if (parameter.get("in").asString().equals("query")) {
        rows.append(Page.row("?" + parameter.get("name").asString(), description(parameter)));
      }
    }
    if (operation.has("requestBody")) {
      rows.append("| Body | ")
          .append(Page.plain(description(operation.get("requestBody"))))
          .append(" |\n");
    }
    operation
        .get("responses")
        .forEachEntry((status, reply) -> {
          if (!status.equals("default")) {
            rows.append("| ")
                .append(status)
                .append(" | ")
                .append(Page.plain(description(reply)))
                .append(" |\n");
          }
        });
    return "\n### `%s %s`\n\n%s %s\n\n| Part | Meaning |\n|---|---|\n%s"
        .formatted(
            method.toUpperCase(Locale.ROOT),
            path,
            Page.plain(operation.get("summary").asString()),
            access(operation.get("security")),
            rows);
  }

  private static String description(JsonNode part) {
    return part.get("description").asString();
  }

  private static String access(JsonNode security) {
    if (security.isEmpty()) {
      return "Needs no key.";
    }
    var scope = security.at("/0/apiKey/0");
    return scope.isMissingNode() ? "Any key will do." : "Scope: `" + scope.asString() + "`.";
  }

  @Test
  void theMonitoringPageListsEveryMetricAndNoOther() throws IOException {
    api()
        .put("/api/pipeline", "deliveries: {idle: {sources: [none], url: '" + weir().url() + "'}}")
        .expect(200);
    var documented =
        names("(?m)^\\| `(weir_\\w+)(\\{.*})?` \\|", Page.at("docs/monitoring.md").text());

    weir.testing.Eventually.eventually()
        .untilAsserted(() ->
            assertThat(names("# TYPE (weir_\\w+)(?<!_max) ", api().get("/metrics").text()))
                .hasSameElementsAs(documented));
  }

  private static List<String> names(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
