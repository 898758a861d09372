package weir.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Numbers;

/// Small operations on the values that `Json` reads.
final class Trees {
  private Trees() {}

  @SuppressWarnings("unchecked") // Every map in a tree has this type.
  static @Nullable Map<String, @Nullable Object> asObject(@Nullable Object value) {
    return value instanceof Map<?, ?> ? (Map<String, @Nullable Object>) value : null;
  }

  /// Whatever enters a payload is copied, or a later step would change its other holders too.
  static @Nullable Object copy(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> fields -> {
        var copy = new LinkedHashMap<String, @Nullable Object>();
        fields.forEach((name, field) -> copy.put(String.valueOf(name), copy(field)));
        yield copy;
      }
      case List<?> items -> {
        var copy = new ArrayList<@Nullable Object>(items.size());
        items.forEach(item -> copy.add(copy(item)));
        yield copy;
      }
      case null, default -> value;
    };
  }

  /// The text of a string, number or boolean, and null for anything else.
  static @Nullable String text(@Nullable Object value) {
    return switch (value) {
      case String text -> text;
      case Number number -> Numbers.text(number);
      case Boolean truth -> truth.toString();
      case null, default -> null;
    };
  }
}
