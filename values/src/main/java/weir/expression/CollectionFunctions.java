package weir.expression;

import static weir.expression.Expression.ABSENT;
import static weir.expression.Values.collapse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.value.Json;

/// Functions on arrays, objects and values of any type.
final class CollectionFunctions {
  private CollectionFunctions() {}

  static void defineIn(Library library) {
    library.define("exists", "X", a -> a.has(0));
    library.define("boolean", "x", a -> Values.isTruthy(a.get(0), a.budget()));
    library.define("not", "x", a -> !Values.isTruthy(a.get(0), a.budget()));
    library.define("type", "x", a -> type(a.get(0)));
    library.define("error", "?s", a -> fail(a, 0));
    library.define(
        "assert", "X?s", a -> a.get(0) instanceof Boolean holds && holds ? ABSENT : fail(a, 1));
    library.define("count", "X", a -> (long) a.items(0).size());
    library.define("append", "Xx", CollectionFunctions::append);
    library.define("reverse", "a", a -> new ArrayList<@Nullable Object>(a.items(0).reversed()));
    library.define(
        "sort",
        "a?f",
        a ->
            Values.sorted(
                a.items(0),
                (x, y) ->
                    a.has(1) ? a.test(1, x, y) : Operators.compare("$sort", x, y, a.budget()) > 0));
    library.define("distinct", "a", CollectionFunctions::distinct);
    library.define("zip", "a?aaaaaaa", CollectionFunctions::zip);
    library.define("map", "af", CollectionFunctions::map);
    library.define("filter", "af", a -> collapse(filter(a)));
    library.define("single", "a?f", CollectionFunctions::single);
    library.define("reduce", "af?x", CollectionFunctions::reduce);
    library.define("lookup", "xs", a -> Values.lookUp(a.get(0), a.text(1), a.budget()));
    library.define("keys", "a", a -> collapse(List.copyOf(merge(a.items(0)).keySet())));
    library.define("merge", "a", a -> merge(a.items(0, Map.class, "objects")));
    library.define("spread", "a", CollectionFunctions::spread);
    library.define("each", "of", CollectionFunctions::each);
    library.define("sift", "of", CollectionFunctions::sift);
  }

  private static String type(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case String _ -> "string";
      case Number _ -> "number";
      case Boolean _ -> "boolean";
      case List<?> _ -> "array";
      case Map<?, ?> _ -> "object";
      default -> "function";
    };
  }

  private static Object fail(Arguments a, int message) {
    throw new ExpressionFailed(a.has(message) ? a.text(message) : a.function() + " stopped it.");
  }

  private static @Nullable Object append(Arguments a) {
    if (!a.has(0) || !a.has(1)) {
      return a.has(0) ? a.get(0) : a.get(1);
    }
    var both = new ArrayList<@Nullable Object>();
    Values.append(both, a.get(0), a.budget());
    Values.append(both, a.get(1), a.budget());
    return both;
  }

  private static @Nullable Object distinct(Arguments a) {
    // By spelling, since texts in a hash set stay quick to find even if their hashes collide.
    var seen = new HashSet<String>();
    var items = new ArrayList<@Nullable Object>();
    for (var item : a.items(0)) {
      if (seen.add(type(item) + Values.text(item, a.budget()))) {
        items.add(item);
      }
    }
    return a.get(0) instanceof List ? items : a.get(0);
  }

  private static Object zip(Arguments a) {
    int arrays = a.values().size();
    int length = IntStream.range(0, arrays).map(i -> a.items(i).size()).min().orElse(0);
    var rows = new ArrayList<List<@Nullable Object>>();
    for (int row = 0; row < length; row++) {
      rows.add(new ArrayList<@Nullable Object>());
      for (int i = 0; i < arrays; i++) {
        rows.getLast().add(a.items(i).get(row));
      }
    }
    return rows;
  }

  private static @Nullable Object map(Arguments a) {
    var items = a.items(0);
    var results = new ArrayList<@Nullable Object>();
    for (int i = 0; i < items.size(); i++) {
      Values.addPresent(results, a.call(1, items.get(i), (long) i, items));
    }
    return collapse(results);
  }

  private static List<@Nullable Object> filter(Arguments a) {
    var items = a.items(0);
    var chosen = new ArrayList<@Nullable Object>();
    for (int i = 0; i < items.size(); i++) {
      if (!a.has(1) || a.test(1, items.get(i), (long) i, items)) {
        chosen.add(items.get(i));
      }
    }
    return chosen;
  }

  private static @Nullable Object single(Arguments a) {
    var chosen = filter(a);
    if (chosen.size() != 1) {
      throw new ExpressionFailed("$single needs one match, but found " + chosen.size() + ".");
    }
    return chosen.getFirst();
  }

  private static @Nullable Object reduce(Arguments a) {
    var items = a.items(0);
    var result = a.get(2);
    for (int i = 0; i < items.size(); i++) {
      result =
          i == 0 && !a.has(2) ? items.getFirst() : a.call(1, result, items.get(i), (long) i, items);
    }
    return result;
  }

  private static Map<String, @Nullable Object> merge(List<? extends @Nullable Object> items) {
    var merged = new LinkedHashMap<String, @Nullable Object>();
    for (var item : items) {
      if (item instanceof Map<?, ?> fields) {
        fields.forEach((name, value) -> merged.put(String.valueOf(name), value));
      }
    }
    return merged;
  }

  private static @Nullable Object spread(Arguments a) {
    var parts = new ArrayList<@Nullable Object>();
    for (var item : a.items(0)) {
      if (item instanceof Map<?, ?> fields) {
        fields.forEach((name, value) -> parts.add(Json.object(name, value)));
      } else {
        parts.add(item);
      }
    }
    return collapse(parts);
  }

  private static @Nullable Object each(Arguments a) {
    var results = new ArrayList<@Nullable Object>();
    a.object(0)
        .forEach((name, value) -> Values.addPresent(results, a.call(1, value, name, a.get(0))));
    return collapse(results);
  }

  private static Object sift(Arguments a) {
    var kept = merge(a.items(0));
    kept.entrySet().removeIf(field -> !a.test(1, field.getValue(), field.getKey(), a.get(0)));
    return kept.isEmpty() ? ABSENT : kept;
  }
}
