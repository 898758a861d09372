package weir.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import weir.engine.DeliverySettings;
import weir.fault.Problem;
import weir.log.Topics;
import weir.record.SourcePattern;
import weir.settings.Setting;

/// One entry under `deliveries:`.
///
/// @param sources empty if it delivers a topic's messages and not stored records
public record Delivery(
    String name,
    List<SourcePattern> sources,
    String topic,
    Start start,
    DeliverySettings settings) {
  /// Where a new delivery begins on its topic.
  public enum Start {
    EARLIEST,
    LATEST
  }

  static Optional<Delivery> read(Setting entry) {
    if (!entry.name().matches("[A-Za-z0-9][\\w.-]{0,63}")) {
      entry.mistake(
          "A delivery's name is up to 64 letters, digits, dots, hyphens and underscores, and starts"
              + " with a letter or digit.");
    }
    var sources = sources(entry.get("sources"));
    var topic = entry.get("topic").as(Delivery::topicName);
    var start = entry.get("start").choice(Start.class);
    boolean ofTopic = entry.get("topic").isPresent();
    if (ofTopic != entry.get("sources").items().isEmpty()) {
      entry.mistake("Give either sources, for stored records, or topic, for a topic's messages.");
    } else if (!ofTopic && start.isPresent()) {
      entry
          .get("start")
          .mistake("This is only for a topic. Sources start with the next record processed.");
    }
    var from = start.orElse(ofTopic ? Start.EARLIEST : Start.LATEST);
    return DeliverySettings.read(entry)
        .map(how -> new Delivery(entry.name(), sources, topic.orElse(Topics.PROCESSED), from, how));
  }

  private static List<SourcePattern> sources(Setting setting) {
    var patterns = new ArrayList<SourcePattern>();
    for (var item : setting.items()) {
      try {
        item.required().text().map(SourcePattern::parse).ifPresent(patterns::add);
      } catch (Problem problem) {
        item.mistake(problem.detail());
      }
    }
    return List.copyOf(patterns);
  }

  private static String topicName(String text) {
    if (!text.matches("[\\w.-]{1,249}") || text.matches("\\.\\.?")) {
      throw new IllegalArgumentException(
          "A topic's name is up to 249 letters, digits, dots, hyphens and underscores.");
    }
    return text;
  }

  public boolean isOfSources() {
    return !sources.isEmpty();
  }

  public boolean names(String source) {
    return sources.stream().anyMatch(pattern -> pattern.matches(source));
  }
}
