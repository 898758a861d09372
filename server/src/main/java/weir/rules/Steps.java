package weir.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import weir.settings.Setting;
import weir.settings.Suggestions;

/// Reads a source's `steps`.
final class Steps {
  private final Map<String, Function<Setting, Step.Action>> kinds = new LinkedHashMap<>();

  Steps(Lookups lookups) {
    kinds.put("rename", FieldSteps::rename);
    kinds.put("cast", Casts::step);
    kinds.put("default", FieldSteps::defaults);
    kinds.put("set", ExpressionSteps::set);
    kinds.put("drop-if", ExpressionSteps::dropIf);
    kinds.put("require", ExpressionSteps::require);
    kinds.put("lookup", lookups::step);
    kinds.put("mask", FieldSteps::mask);
    kinds.put("remove", FieldSteps::remove);
  }

  List<Step> read(String source, Setting list) {
    var steps = new ArrayList<Step>();
    int number = 0;
    for (var item : list.items()) {
      number++;
      var entries = item.isMap() ? item.entries() : List.<Setting>of();
      if (entries.isEmpty()) {
        item.mistake("Expected a step, such as \"- remove: [debug]\".");
      } else if (entries.size() > 1) {
        entries
            .get(1)
            .mistake("An item holds one step. Start this with \"- \", or indent it further.");
      }
      for (var entry : entries) {
        var kind = kinds.get(entry.name());
        if (kind != null) {
          var label = source + " step " + number + " (" + entry.name() + ")";
          steps.add(new Step(label, kind.apply(entry.required())));
        } else if (entries.size() == 1) {
          entry.mistake(
              "Unknown step \""
                  + entry.name()
                  + "\". "
                  + Suggestions.hint(entry.name(), kinds.keySet()));
        }
      }
    }
    return List.copyOf(steps);
  }

  /// One entry of a step that maps fields to something.
  record Entry<T>(Field field, T value) {}

  /// Reads `{field: something}`, leaving out the entries that are wrong.
  static <T> List<Entry<T>> byField(Setting map, Function<Setting, Optional<T>> reader) {
    var entries = new ArrayList<Entry<T>>();
    for (var entry : map.entries()) {
      var value = reader.apply(entry.required());
      try {
        var field = Field.parse(entry.name());
        value.ifPresent(found -> entries.add(new Entry<>(field, found)));
      } catch (IllegalArgumentException refusal) {
        entry.mistake(String.valueOf(refusal.getMessage()));
      }
    }
    return List.copyOf(entries);
  }

  static List<Field> fields(Setting list) {
    return list.items().stream()
        .flatMap(item -> item.required().as(Field::parse).stream())
        .toList();
  }
}
