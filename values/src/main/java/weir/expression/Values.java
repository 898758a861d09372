package weir.expression;

import static weir.expression.Expression.ABSENT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Excerpts;
import weir.value.Json;
import weir.value.Numbers;

/// JSONata's view of values: a lone item is a sequence of one, and an absent value is an empty one.
final class Values {
  interface Order {
    boolean isAfter(@Nullable Object a, @Nullable Object b);
  }

  private Values() {}

  static boolean isAbsent(@Nullable Object value) {
    return ABSENT.equals(value);
  }

  @SuppressWarnings("unchecked") // The list is only read.
  static List<@Nullable Object> asList(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return (List<@Nullable Object>) items;
    }
    return Collections.<@Nullable Object>nCopies(isAbsent(value) ? 0 : 1, value);
  }

  static @Nullable Object collapse(List<? extends @Nullable Object> sequence) {
    return sequence.isEmpty() ? ABSENT : sequence.size() == 1 ? sequence.getFirst() : sequence;
  }

  static Object keepArray(@Nullable Object value) {
    return isAbsent(value) ? ABSENT : asList(value);
  }

  static void addPresent(List<@Nullable Object> sequence, @Nullable Object value) {
    if (!isAbsent(value)) {
      sequence.add(value);
    }
  }

  static void append(List<@Nullable Object> sequence, @Nullable Object value, Budget budget) {
    var items = asList(value);
    budget.spend(Budget.ITEM * (items.size() + 1L));
    sequence.addAll(items);
  }

  static @Nullable Object lookUp(@Nullable Object value, String name, Budget budget) {
    if (value instanceof Map<?, ?> fields) {
      var field = fields.get(name);
      return field != null || fields.containsKey(name) ? field : ABSENT;
    }
    if (!(value instanceof List<?> items)) {
      return ABSENT;
    }
    var found = new ArrayList<@Nullable Object>();
    budget.enter();
    items.forEach(item -> append(found, lookUp(item, name, budget), budget));
    budget.leave();
    return collapse(found);
  }

  /// What `*` gives, or `**` if `deep`.
  static @Nullable Object children(@Nullable Object value, boolean deep, Budget budget) {
    budget.weigh(value);
    var found = new ArrayList<@Nullable Object>();
    if (deep || value instanceof List) {
      flatten(value, deep, found);
    } else if (value instanceof Map<?, ?> fields) {
      flatten(fields.values(), false, found);
    }
    return collapse(found);
  }

  private static void flatten(@Nullable Object value, boolean deep, List<@Nullable Object> found) {
    if (value instanceof Collection<?> items) {
      items.forEach(item -> flatten(item, deep, found));
      return;
    }
    addPresent(found, value);
    if (deep && value instanceof Map<?, ?> fields) {
      flatten(fields.values(), true, found);
    }
  }

  static boolean isTruthy(@Nullable Object value, Budget budget) {
    return switch (value) {
      case Boolean truth -> truth;
      case String text -> !text.isEmpty();
      case Number number -> !number.equals(0L);
      case Map<?, ?> fields -> !fields.isEmpty();
      case List<?> items -> {
        budget.weigh(items);
        yield items.stream().anyMatch(item -> isTruthy(item, budget));
      }
      case null, default -> false;
    };
  }

  static String text(@Nullable Object value, Budget budget) {
    budget.weigh(value);
    return switch (value) {
      case String text -> text;
      case Number number -> Numbers.text(number);
      case null, default -> {
        if (isAbsent(value)) {
          yield "";
        }
        requireJson(value);
        var json = Json.write(value);
        budget.spend((long) Budget.CHARACTER * json.length());
        yield json.toString();
      }
    };
  }

  static void requireJson(@Nullable Object value) {
    switch (value) {
      case Function _, Regex _ -> throw wrongType("A result", "a JSON value", value);
      case Map<?, ?> fields -> requireJson(fields.values());
      case Collection<?> items -> items.forEach(Values::requireJson);
      case null, default -> {}
    }
  }

  /// A stable merge sort. The JDK's needs a consistent order, which a user's function may not be.
  static List<@Nullable Object> sorted(List<@Nullable Object> items, Order order) {
    if (items.size() <= 1) {
      return items;
    }
    var left = sorted(items.subList(0, items.size() / 2), order);
    var right = sorted(items.subList(items.size() / 2, items.size()), order);
    var merged = new ArrayList<@Nullable Object>(items.size());
    for (int l = 0, r = 0; l + r < items.size(); ) {
      boolean fromRight =
          l == left.size() || (r < right.size() && order.isAfter(left.get(l), right.get(r)));
      merged.add(fromRight ? right.get(r++) : left.get(l++));
    }
    return merged;
  }

  static String describe(@Nullable Object value) {
    return switch (value) {
      case Function _ -> "a function";
      case Regex _ -> "a regular expression";
      case null, default -> isAbsent(value) ? "nothing" : Excerpts.describe(value);
    };
  }

  static ExpressionFailed wrongType(String who, String wanted, @Nullable Object found) {
    return new ExpressionFailed(who + " needs " + wanted + ", but found " + describe(found) + ".");
  }
}
