package weir.rules;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import weir.fault.Problem;
import weir.record.SourcePattern;
import weir.settings.Setting;

/// A pipeline file that has been read and checked. Safe to share between threads.
public final class Pipeline {
  private static final int CACHED_SOURCES = 50_000;

  /// No rules and no deliveries.
  public static final Pipeline EMPTY = load("", Map.of(), Map.of());

  private record Entry(SourcePattern pattern, Options options) {
    int fixedCharacters() {
      return pattern.text().replace("*", "").length();
    }
  }

  /// The broadest first. Of two that are equally broad, the one that is first in the file.
  private final List<Entry> patterns = new ArrayList<>();

  private final Map<String, Options> byName = new HashMap<>();
  private final Map<String, Delivery> deliveries = new LinkedHashMap<>();
  private final Set<String> tables;
  private final Map<String, String> unfitTables;
  private final LoadingCache<String, SourceRules> rules;

  private Pipeline(Setting root, Lookups lookups) {
    var steps = new Steps(lookups);
    for (var entry : root.get("sources").entries()) {
      var options = Options.read(entry, steps);
      try {
        var pattern = SourcePattern.parse(entry.name());
        if (pattern.isExact()) {
          byName.put(entry.name(), options);
        } else {
          patterns.add(new Entry(pattern, options));
        }
      } catch (Problem problem) {
        entry.mistake(problem.detail() + " In a pattern, * stands for any characters.");
      }
    }
    patterns.sort(Comparator.comparingInt(Entry::fixedCharacters));
    for (var entry : root.get("deliveries").entries()) {
      Delivery.read(entry).ifPresent(delivery -> deliveries.put(delivery.name(), delivery));
    }
    tables = lookups.used();
    unfitTables = lookups.unfit();
    rules =
        Caffeine.newBuilder()
            .maximumSize(CACHED_SOURCES)
            .executor(Runnable::run)
            .build(this::merge);
  }

  /// Reads a file that is about to be applied, so every secret and table that it names has to be at
  /// hand.
  ///
  /// @throws InvalidPipeline with every mistake in it
  public static Pipeline parse(
      String yaml, Map<String, String> env, Map<String, ReferenceTable> tables) {
    return read(yaml, env, tables, true);
  }

  /// Reads a file that was applied earlier. Without its secret, a webhook or delivery fails when it
  /// is used. Without its table, a lookup makes dead letters.
  ///
  /// @throws InvalidPipeline with every mistake in it
  public static Pipeline load(
      String yaml, Map<String, String> env, Map<String, ReferenceTable> tables) {
    return read(yaml, env, tables, false);
  }

  /// Why some `lookup` step cannot use the table, if one cannot.
  public Optional<String> faultOfTable(String name) {
    return Optional.ofNullable(unfitTables.get(name));
  }

  /// The mistakes that can be found with no secret or table at hand.
  public static List<Mistake> check(String yaml) {
    try {
      load(yaml, Map.of(), Map.of());
      return List.of();
    } catch (InvalidPipeline invalid) {
      return invalid.mistakes();
    }
  }

  private static Pipeline read(
      String yaml, Map<String, String> env, Map<String, ReferenceTable> tables, boolean strict) {
    var file = YamlFile.read(yaml);
    var root = Setting.root(file.tree(), env);
    var pipeline = new Pipeline(root, new Lookups(tables, strict));
    var mistakes = new ArrayList<>(file.mistakes());
    root.mistakes().forEach(mistake -> mistakes.add(file.locate(mistake)));
    if (strict) {
      root.missingSecrets().forEach(mistake -> mistakes.add(file.locate(mistake)));
    }
    if (!mistakes.isEmpty()) {
      throw new InvalidPipeline(mistakes);
    }
    return pipeline;
  }

  /// The merged rules of every entry that matches `source`.
  public SourceRules rulesFor(String source) {
    return rules.get(source);
  }

  private SourceRules merge(String source) {
    var merged = Options.NONE;
    for (var entry : patterns) {
      merged = entry.pattern().matches(source) ? merged.overriddenBy(entry.options()) : merged;
    }
    return new SourceRules(merged.overriddenBy(byName.getOrDefault(source, Options.NONE)));
  }

  /// The `indexes` of each entry that has any, as they were written.
  public Map<SourcePattern, List<String>> indexes() {
    var all = new HashMap<SourcePattern, List<String>>();
    patterns.forEach(
        entry -> entry.options().indexes().ifPresent(fields -> all.put(entry.pattern(), fields)));
    byName.forEach((name, options) ->
        options.indexes().ifPresent(fields -> all.put(new SourcePattern(name), fields)));
    return all;
  }

  /// The names of the reference tables that its steps use.
  public Set<String> tables() {
    return tables;
  }

  /// The deliveries by name, in the order of the file.
  public Map<String, Delivery> deliveries() {
    return Collections.unmodifiableMap(deliveries);
  }
}
