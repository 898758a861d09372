package weir.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.junit.jupiter.api.Test;

final class HttpSinkConnectorTest {
  private final HttpSinkConnector connector = new HttpSinkConnector();

  private List<String> errors(Map<String, String> properties) {
    return connector.validate(properties).configValues().stream()
        .flatMap(value -> value.errorMessages().stream().map(error -> value.name() + ": " + error))
        .toList();
  }

  @Test
  void connectsOwnKeysAreLeftAlone() {
    assertThat(
            errors(
                Map.of(
                    "name", "crm",
                    "topics", "contacts",
                    "header.converter", "any",
                    "tasks.max", "2",
                    "url", "https://crm.example/{id}",
                    "headers.X-Key", "k",
                    "on-status.404", "dead-letter")))
        .isEmpty();
  }

  @Test
  void everyMistakeIsReportedAtOnce() {
    assertThat(errors(Map.of("rate", "fast", "concurency", "4", "bulk.max-record", "5")))
        .hasSize(5)
        .anyMatch(error -> error.startsWith("rate: "))
        .anyMatch(error -> error.startsWith("bulk.url: "))
        .anyMatch(error -> error.contains("\"concurrency\"?"))
        .anyMatch(error -> error.contains("\"max-records\"?"));
  }

  @Test
  void theEngineKnowsEveryKeyThatIsDefined() {
    var all = new HashMap<String, String>();
    connector.config().names().forEach(key -> all.put(key, "x"));

    assertThat(errors(all)).isNotEmpty().noneMatch(error -> error.contains("Unknown key"));
  }

  @Test
  void secretsAreHiddenWhereConnectLogsAConfiguration() {
    var secrets = Map.of("oauth2.client-secret", "hunter2", "headers.Authorization", "hunter2");

    assertThat(new AbstractConfig(connector.config(), secrets).values().toString())
        .contains("[hidden]")
        .doesNotContain("hunter2");
  }
}
