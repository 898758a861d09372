package weir.query;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;
import weir.value.Excerpts;
import weir.value.Json;
import weir.where.EventTime;
import weir.where.FieldPath;
import weir.where.Values;

/// What a sample shows of one field.
final class FieldProfile {
  private static final int SHOWN_CHARACTERS = 200;

  /// Enough to tell a field worth grouping by from one that is not.
  private static final int MOST_DISTINCT = 100;

  private enum Type {
    NUMBER,
    TIMESTAMP,
    TEXT,
    BOOLEAN,
    ARRAY,
    OBJECT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// How many values of one type there are, and the least and greatest if the type has an order.
  private record Span(long count, @Nullable Object min, @Nullable Object max) {
    Span plus(Span other) {
      return new Span(
          count + other.count,
          compare(min, other.min) <= 0 ? min : other.min,
          compare(max, other.max) >= 0 ? max : other.max);
    }

    private static int compare(@Nullable Object a, @Nullable Object b) {
      return a instanceof Instant first && b instanceof Instant second
          ? first.compareTo(second)
          : Values.order(a, b);
    }
  }

  private final Map<Type, Span> spans = new EnumMap<>(Type.class);
  private final Set<Bytes> distinct = new HashSet<>();

  void add(@Nullable Object value) {
    switch (value) {
      case null -> {
        return;
      }
      case String text ->
          EventTime.millis(text)
              .ifPresentOrElse(
                  millis -> note(Type.TIMESTAMP, Instant.ofEpochMilli(millis)),
                  () -> note(Type.TEXT, Excerpts.clip(text, SHOWN_CHARACTERS)));
      case Number number -> note(Type.NUMBER, number);
      case Boolean truth -> note(Type.BOOLEAN, truth);
      case List<?> _ -> note(Type.ARRAY, null);
      default -> note(Type.OBJECT, null);
    }
    if (distinct.size() < MOST_DISTINCT) {
      distinct.add(Json.write(value));
    }
  }

  private void note(Type type, @Nullable Object value) {
    spans.merge(type, new Span(1, value, value), Span::plus);
  }

  /// A record without the field counts as a null, since nulls are dropped by default.
  Map<String, @Nullable Object> toJson(FieldPath field, int sampled) {
    var commonest =
        spans.entrySet().stream().max(Comparator.comparingLong(span -> span.getValue().count));
    var range = commonest.map(Map.Entry::getValue);
    long filled = spans.values().stream().mapToLong(Span::count).sum();
    return Json.object(
        "field", field.toString(),
        "label", field.label(),
        "type", commonest.map(span -> span.getKey().toString()).orElse("null"),
        "types", Maps.transformValues(spans, Span::count),
        "nullRate", Math.round(10_000.0 * (sampled - filled) / sampled) / 10_000.0,
        "distinct", distinct.size(),
        "min", range.map(Span::min).orElse(null),
        "max", range.map(Span::max).orElse(null));
  }
}
