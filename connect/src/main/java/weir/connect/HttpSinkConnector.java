package weir.connect;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/// Sends a topic's messages to an HTTP API, singly or in bulk as the backlog asks.
public final class HttpSinkConnector extends SinkConnector {
  static final String VERSION =
      Objects.requireNonNullElse(
          HttpSinkConnector.class.getPackage().getImplementationVersion(), "unknown");

  private Map<String, String> properties = Map.of();

  @Override
  public String version() {
    return VERSION;
  }

  @Override
  public ConfigDef config() {
    return SinkKeys.definition();
  }

  @Override
  public Config validate(Map<String, String> properties) {
    var values = new LinkedHashMap<>(config().validateAll(properties));
    for (var mistake : new SinkSettings(properties).mistakes()) {
      // Connect shows a mistake only under a key that is defined, which a misspelt one is not.
      boolean defined = values.containsKey(mistake.key());
      values
          .computeIfAbsent(defined ? mistake.key() : "url", ConfigValue::new)
          .addErrorMessage(defined ? mistake.message() : mistake.toString());
    }
    return new Config(List.copyOf(values.values()));
  }

  @Override
  public void start(Map<String, String> properties) {
    this.properties = properties;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return HttpSinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return Collections.nCopies(maxTasks, properties);
  }

  @Override
  public void stop() {}
}
