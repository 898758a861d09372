package weir.rules;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.settings.Setting;
import weir.settings.Units;

/// What one entry under `sources` says, or several merged. An empty option was not mentioned.
record Options(
    Optional<String> description,
    Optional<String> owner,
    Optional<String> key,
    Optional<String> time,
    Optional<Nulls> nulls,
    Optional<Duration> retention,
    Optional<List<String>> indexes,
    Optional<Map<String, String>> headers,
    Optional<Webhook> webhook,
    Optional<PayloadSchema> schema,
    List<Step> steps) {

  static final String NO_KEY = "none";
  static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();
  static final Options NONE =
      read(Setting.root(null, Map.of()), new Steps(new Lookups(Map.of(), false)));

  static Options read(Setting entry, Steps steps) {
    return new Options(
        entry.get("description").text().map(String::strip),
        entry.get("owner").text(),
        entry.get("key").as(Options::field),
        entry.get("time").as(Options::field),
        entry.get("nulls").choice(Nulls.class),
        entry.get("retention").as(Options::keptFor),
        Optional.of(entry.get("indexes")).filter(Setting::isPresent).map(Options::fields),
        Optional.of(entry.get("headers")).filter(Setting::isPresent).map(Options::headersByField),
        Webhook.read(entry.get("webhook")),
        PayloadSchema.read(entry.get("schema")),
        steps.read(entry.name(), entry.get("steps")));
  }

  /// The options of `narrower` win, and its steps run after these.
  Options overriddenBy(Options narrower) {
    return new Options(
        narrower.description.or(this::description),
        narrower.owner.or(this::owner),
        narrower.key.or(this::key),
        narrower.time.or(this::time),
        narrower.nulls.or(this::nulls),
        narrower.retention.or(this::retention),
        narrower.indexes.or(this::indexes),
        narrower.headers.or(this::headers),
        narrower.webhook.or(this::webhook),
        narrower.schema.or(this::schema),
        Stream.concat(steps.stream(), narrower.steps.stream()).toList());
  }

  private static String field(String text) {
    Field.parse(text);
    return text;
  }

  private static List<String> fields(Setting list) {
    return list.items().stream()
        .flatMap(item -> item.required().as(Options::field).stream())
        .distinct()
        .toList();
  }

  private static Duration keptFor(String text) {
    var duration = text.equals("forever") ? FOREVER : Units.duration(text);
    if (duration.isZero()) {
      throw new IllegalArgumentException(
          "That would delete every record. To keep them, write forever.");
    }
    return duration;
  }

  private static Map<String, String> headersByField(Setting map) {
    var headers = new LinkedHashMap<String, String>();
    for (var entry : map.entries()) {
      entry.required().as(Options::headerName).ifPresent(name -> headers.put(entry.name(), name));
      if (headers
          .getOrDefault(entry.name(), "")
          .toLowerCase(Locale.ROOT)
          .matches("(proxy-)?authorization|cookie")) {
        entry.mistake("This header holds credentials, which must not be stored in records.");
      }
    }
    return Collections.unmodifiableMap(headers);
  }

  static String headerName(String text) {
    if (!text.matches("[\\w!#$%&'*+.^`|~-]+")) {
      throw new IllegalArgumentException(
          "Expected the name of an HTTP header, such as X-Request-Id.");
    }
    return text;
  }
}
