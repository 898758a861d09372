package weir.rules;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import weir.expression.Expression;
import weir.fault.Problem;
import weir.record.Limits;
import weir.value.Bytes;
import weir.value.Excerpts;
import weir.value.InexactValue;
import weir.value.Json;
import weir.where.FieldPath;

/// A [FieldPath] as the steps use it, to change a payload. Since CSV headers often hold dots, `a.b`
/// also finds a field of that very name.
final class Field {
  private static final Pattern SELECTOR = Pattern.compile("\\*\\*?|\\$|.*\\[(\\d*|\\*)]");

  /// Sees a field that exists.
  interface Visitor {
    void visit(Map<String, @Nullable Object> holder, String name);

    /// Sees text that stands where an object holding `name` was expected.
    default void blockedBy(String text, String name) {}
  }

  private final List<String> names;
  private final String joined;

  /// At `[from][n]`, the `n + 1` names that start at `from`, joined by dots.
  private final String[][] runs;

  private Field(List<String> names) {
    this.names = names;
    this.joined = String.join(".", names);
    this.runs = new String[names.size()][];
    for (int from = 0; from < runs.length; from++) {
      runs[from] = new String[runs.length - from];
      for (int n = 0; n < runs[from].length; n++) {
        runs[from][n] = String.join(".", names.subList(from, from + n + 1));
      }
    }
  }

  static Field parse(String text) {
    List<String> names;
    try {
      names = FieldPath.parse(text).steps();
    } catch (Problem problem) {
      throw new IllegalArgumentException(problem.detail(), problem);
    }
    for (var name : names) {
      if (SELECTOR.matcher(name).matches() && !text.contains('`' + name + '`')) {
        throw new IllegalArgumentException(
            "A field has no wildcards or positions: write items.price for the price of every item."
                + " If \"%s\" is a name, put it in backticks.".formatted(name));
      }
    }
    if (names.size() > Limits.NESTING) {
      throw new IllegalArgumentException("No payload nests as deep as this field.");
    }
    return new Field(names);
  }

  String lastName() {
    return names.getLast();
  }

  /// The field's value, or [Expression#ABSENT]. Does not reach through arrays.
  @Nullable Object get(Map<String, @Nullable Object> payload) {
    var holder = isFlatIn(payload) ? payload : holderIn(payload);
    return holder == null
        ? Expression.ABSENT
        : holder.getOrDefault(isFlatIn(payload) ? joined : lastName(), Expression.ABSENT);
  }

  /// As [#get], and removes the field.
  @Nullable Object take(Map<String, @Nullable Object> payload) {
    var value = get(payload);
    boolean flat = isFlatIn(payload);
    var holder = flat ? payload : holderIn(payload);
    if (holder != null) {
      holder.remove(flat ? joined : lastName());
    }
    return value;
  }

  /// Sets the field, and makes the objects that lead to it.
  void put(Map<String, @Nullable Object> payload, @Nullable Object value) {
    if (isFlatIn(payload)) {
      payload.put(joined, value);
      return;
    }
    var holder = payload;
    for (var name : names.subList(0, names.size() - 1)) {
      var inner = holder.computeIfAbsent(name, _ -> new LinkedHashMap<String, Object>());
      holder = Trees.asObject(inner);
      if (holder == null) {
        throw new Rejection(
            "field_conflict",
            joined,
            "%s cannot be set, because %s is %s and not an object."
                .formatted(joined, name, Excerpts.describe(inner)));
      }
    }
    holder.put(lastName(), value);
  }

  /// Visits the field wherever it is: in every item of arrays on the way, nested or flattened.
  void visit(Map<String, @Nullable Object> payload, Visitor visitor) {
    visit(payload, 0, visitor);
  }

  private void visit(@Nullable Object value, int from, Visitor visitor) {
    var holder = Trees.asObject(value);
    if (holder != null) {
      var choices = runs[from];
      for (int n = 0; n < choices.length - 1; n++) {
        visit(holder.get(choices[n]), from + n + 1, visitor);
      }
      if (holder.containsKey(choices[choices.length - 1])) {
        visitor.visit(holder, choices[choices.length - 1]);
      }
    } else if (value instanceof List<?> items) {
      items.forEach(item -> visit(item, from, visitor));
    } else if (value instanceof String text) {
      visitor.blockedBy(text, names.get(from));
    }
  }

  /// The text of the field in unread JSON, or null if it is no string, number or boolean.
  @Nullable String textIn(Bytes json) {
    try (var parser = Json.parser(json)) {
      parser.nextToken();
      return textIn(parser, 0);
    } catch (JacksonException | InexactValue _) {
      return null; // Cleaning will say what is wrong with this record.
    }
  }

  private @Nullable String textIn(JsonParser parser, int from) {
    if (from == names.size() && parser.currentToken().isScalarValue()) {
      return Trees.text(Json.read(parser));
    }
    if (from == names.size() || parser.currentToken() != JsonToken.START_OBJECT) {
      parser.skipChildren();
      return null;
    }
    String found = null;
    for (var name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      if (from == 0 && name.equals(joined)) {
        found = textIn(parser, names.size());
      } else if (name.equals(names.get(from))) {
        found = textIn(parser, from + 1);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private boolean isFlatIn(Map<String, @Nullable Object> payload) {
    return names.size() == 1 || payload.containsKey(joined);
  }

  private @Nullable Map<String, @Nullable Object> holderIn(Map<String, @Nullable Object> payload) {
    var holder = payload;
    for (int i = 0; holder != null && i < names.size() - 1; i++) {
      holder = Trees.asObject(holder.get(names.get(i)));
    }
    return holder;
  }

  @Override
  public String toString() {
    return joined;
  }
}
