package weir.connect;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import weir.engine.DeliverySettings;
import weir.settings.Setting;
import weir.settings.SettingMistake;
import weir.settings.Suggestions;

/// Reads the engine's settings out of a connector's dotted properties.
final class SinkSettings {
  private static final String POLL_CAP = "consumer.override.max.poll.records";
  private static final String MAX_RECORDS = "max-records";
  private static final Set<String> OWN =
      Stream.concat(SinkKeys.definition().names().stream(), Stream.of("on-status"))
          .map(key -> key.split("\\.", 2)[0])
          .collect(toUnmodifiableSet());

  private final Map<String, String> properties;
  private final Setting root;
  private final Optional<DeliverySettings> settings;

  SinkSettings(Map<String, String> properties) {
    this.properties = properties;
    this.root = Setting.root(tree(properties), System.getenv());
    this.settings = DeliverySettings.read(root);
  }

  List<SettingMistake> mistakes() {
    return Stream.concat(root.mistakes().stream(), root.missingSecrets().stream()).toList();
  }

  DeliverySettings delivery() {
    var mistakes = mistakes();
    return settings
        .filter(_ -> mistakes.isEmpty())
        .orElseThrow(() -> new ConnectException("The settings have mistakes: " + mistakes));
  }

  /// With only `errors.log.enable`, Connect takes a refused record and keeps it nowhere.
  boolean hasDeadLetterTopic() {
    var topic = properties.get("errors.deadletterqueue.topic.name");
    return topic != null && !topic.isBlank();
  }

  private static Map<String, Object> tree(Map<String, String> properties) {
    var tree = new LinkedHashMap<String, Object>();
    var groups = new LinkedHashMap<String, Map<String, String>>();
    properties.forEach((key, value) -> {
      var parts = key.split("\\.", 2);
      if (value == null || value.isBlank() || !isOurs(parts[0])) {
        return;
      }
      if (parts.length == 1) {
        tree.put(key, value);
      } else {
        groups.computeIfAbsent(parts[0], _ -> new LinkedHashMap<>()).put(parts[1], value);
      }
    });
    var bulk = groups.get("bulk");
    var cap = properties.get(POLL_CAP);
    if (bulk != null && cap != null && isCount(cap)) {
      // The engine gathers records over many polls, so it has to be told of the cap.
      bulk.merge(MAX_RECORDS, cap, SinkSettings::smaller);
    }
    tree.putAll(groups);
    return tree;
  }

  /// Connect's own keys share the map, so only a near miss of one of ours can be called a mistake.
  private static boolean isOurs(String name) {
    return !name.equals("header") && Suggestions.nearest(name, OWN).isPresent();
  }

  private static String smaller(String maxRecords, String cap) {
    return isCount(maxRecords)
            && Integer.parseInt(cap.strip()) < Integer.parseInt(maxRecords.strip())
        ? cap
        : maxRecords;
  }

  private static boolean isCount(String text) {
    return text.strip().matches("[1-9]\\d{0,4}");
  }
}
