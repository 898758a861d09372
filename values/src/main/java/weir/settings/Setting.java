package weir.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.expression.Expression;

/// One place in a tree of maps, lists and scalars. Any scalar may arrive as text.
///
/// Reading never throws: what is absent or wrong reads as empty, and what is wrong is noted. The
/// keys that were asked for with [#get] are the known ones, so ask for each, even after a mistake,
/// and call [#mistakes] last. Not for sharing between threads.
public final class Setting {
  private record Reading(
      Map<String, String> env, List<SettingMistake> mistakes, List<SettingMistake> missing) {}

  private final Reading reading;
  private final List<String> path;
  private final @Nullable Object value;
  private final Map<String, Setting> children = new LinkedHashMap<>();

  private Setting(Reading reading, List<String> path, @Nullable Object value) {
    this.reading = reading;
    this.path = path;
    this.value = value;
  }

  /// The top of `tree`, whose secrets are looked up in `env`.
  public static Setting root(@Nullable Object tree, Map<String, String> env) {
    return new Setting(new Reading(env, new ArrayList<>(), new ArrayList<>()), List.of(), tree);
  }

  public List<String> path() {
    return path;
  }

  /// The key or list position that this setting stands under.
  public String name() {
    return path.isEmpty() ? "" : path.getLast();
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isMap() {
    return value instanceof Map;
  }

  /// The setting under `key`, which may be absent.
  public Setting get(String key) {
    if (children.isEmpty() && value != null && !isMap()) {
      expected("keys with values");
    }
    return child(key, value instanceof Map<?, ?> map ? map.get(key) : null);
  }

  /// The settings of a map whose keys the user chooses; see [#name].
  public List<Setting> entries() {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> child(String.valueOf(entry.getKey()), entry.getValue()))
          .toList();
    }
    if (value != null) {
      expected("keys with values");
    }
    return List.of();
  }

  /// The items of a list. Anything else counts as a list of one.
  public List<Setting> items() {
    if (value instanceof List<?> list) {
      return IntStream.range(0, list.size())
          .mapToObj(i -> child(Integer.toString(i), list.get(i)))
          .toList();
    }
    return value == null ? List.of() : List.of(this);
  }

  /// Notes a mistake if this setting is absent.
  public Setting required() {
    if (value == null) {
      mistake("A value is required.");
    }
    return this;
  }

  /// Everything here as plain values, whatever its shape.
  public @Nullable Object value() {
    return plain(value);
  }

  public Optional<String> text() {
    return switch (value) {
      case null -> Optional.empty();
      case Spelled spelled -> Optional.of(spelled.text());
      case Map<?, ?> _, Collection<?> _ -> expected("a single value");
      default -> Optional.of(value.toString());
    };
  }

  /// Reads the text with `parser`, whose `IllegalArgumentException` becomes the mistake.
  public <T> Optional<T> as(Function<String, T> parser) {
    try {
      return text().map(parser);
    } catch (IllegalArgumentException refusal) {
      mistake(String.valueOf(refusal.getMessage()));
      return Optional.empty();
    }
  }

  public Optional<Integer> integer(int min, int max) {
    return text()
        .flatMap(text -> {
          var digits = text.strip();
          return digits.matches("-?\\d{1,18}")
                  && Long.parseLong(digits) >= min
                  && Long.parseLong(digits) <= max
              ? Optional.of(Integer.parseInt(digits))
              : expected("a whole number from " + min + " to " + max);
        });
  }

  public Optional<Boolean> bool() {
    return text()
        .flatMap(text ->
            switch (text.strip().toLowerCase(Locale.ROOT)) {
              case "true", "yes", "on" -> Optional.of(true);
              case "false", "no", "off" -> Optional.of(false);
              default -> expected("true or false");
            });
  }

  /// One of an enum's constants, where `DEAD_LETTER` is written `dead-letter`, in any letter case.
  public <E extends Enum<E>> Optional<E> choice(Class<E> type) {
    var constants = type.getEnumConstants();
    var names = Arrays.stream(constants).map(Setting::spelling).toList();
    return as(text -> {
      int index = names.indexOf(text.strip().toLowerCase(Locale.ROOT));
      if (index < 0) {
        throw new IllegalArgumentException(
            "\"" + text + "\" is not a choice here. " + Suggestions.hint(text, names));
      }
      return constants[index];
    });
  }

  /// How [#choice] spells `constant`.
  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Optional<Duration> duration() {
    return as(Units::duration);
  }

  /// A number of bytes.
  public Optional<Long> size() {
    return as(Units::size);
  }

  public Optional<Rate> rate() {
    return as(Units::rate);
  }

  public Optional<Expression> expression() {
    return as(Expression::compile);
  }

  /// Text that may name secrets. An unset variable is no mistake; see [#missingSecrets].
  public Optional<Secret> secret() {
    var secret = as(text -> Secret.of(text, reading.env()));
    for (var variable : secret.map(Secret::missing).orElse(List.of())) {
      reading.missing().add(new SettingMistake(path, Secret.Missing.advice(variable)));
    }
    return secret;
  }

  /// Notes a mistake at this setting.
  public void mistake(String message) {
    reading.mistakes().add(new SettingMistake(path, message));
  }

  /// Every mistake at or below this setting, unknown keys included.
  public List<SettingMistake> mistakes() {
    return Stream.concat(within(reading.mistakes()), unknownKeys()).distinct().toList();
  }

  /// The secrets read at or below this setting whose variables this process lacks.
  public List<SettingMistake> missingSecrets() {
    return within(reading.missing()).distinct().toList();
  }

  private Stream<SettingMistake> within(List<SettingMistake> all) {
    return all.stream()
        .filter(m -> m.path().size() >= path.size())
        .filter(m -> m.path().subList(0, path.size()).equals(path));
  }

  private Stream<SettingMistake> unknownKeys() {
    var keys =
        value instanceof Map<?, ?> map && !children.isEmpty()
            ? map.keySet().stream().map(String::valueOf)
            : Stream.<String>empty();
    return Stream.concat(
        keys.filter(key -> !children.containsKey(key))
            .map(key ->
                new SettingMistake(
                    pathTo(key),
                    "Unknown key \"" + key + "\". " + Suggestions.hint(key, children.keySet()))),
        children.values().stream().flatMap(Setting::unknownKeys));
  }

  private Setting child(String key, @Nullable Object found) {
    return children.computeIfAbsent(key, _ -> new Setting(reading, pathTo(key), found));
  }

  private List<String> pathTo(String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  /// Does not quote the value, which may be a password in the wrong place.
  private <T> Optional<T> expected(String wanted) {
    var found = isMap() ? ", not keys with values" : value instanceof List ? ", not a list" : "";
    mistake("Expected " + wanted + found + ".");
    return Optional.empty();
  }

  private static @Nullable Object plain(@Nullable Object tree) {
    return switch (tree) {
      case Spelled spelled -> spelled.value();
      case Map<?, ?> map -> {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        map.forEach((key, field) -> fields.put(String.valueOf(key), plain(field)));
        yield fields;
      }
      case List<?> list -> {
        var items = new ArrayList<@Nullable Object>();
        list.forEach(item -> items.add(plain(item)));
        yield items;
      }
      case null, default -> tree;
    };
  }
}
