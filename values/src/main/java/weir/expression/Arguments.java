package weir.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The arguments of a call to a built-in function, which match its signature.
record Arguments(String function, List<@Nullable Object> values, Evaluator run) {
  Budget budget() {
    return run.budget;
  }

  boolean has(int index) {
    return !Values.isAbsent(get(index));
  }

  @Nullable Object get(int index) {
    return index < values.size() ? values.get(index) : Expression.ABSENT;
  }

  String text(int index) {
    return (String) requireNonNull(get(index));
  }

  @Nullable String textOrNull(int index) {
    return has(index) ? text(index) : null;
  }

  Number number(int index) {
    return (Number) requireNonNull(get(index));
  }

  /// A count or position. One that is beyond an int is as good as endless.
  int integer(int index, int otherwise) {
    return has(index) ? Math.max(-Integer.MAX_VALUE, (int) number(index).doubleValue()) : otherwise;
  }

  long exactLong(int index) {
    if (get(index) instanceof Long whole) {
      return whole;
    }
    throw Values.wrongType(function, "a whole number of at most 64 bits", get(index));
  }

  Map<?, ?> object(int index) {
    return (Map<?, ?>) requireNonNull(get(index));
  }

  List<@Nullable Object> items(int index) {
    return Values.asList(get(index));
  }

  <T> List<T> items(int index, Class<T> type, String wanted) {
    var items = new ArrayList<T>();
    for (var item : items(index)) {
      if (item == null || !type.isInstance(item)) {
        throw Values.wrongType(function, wanted, item);
      }
      items.add(type.cast(item));
    }
    return items;
  }

  /// Calls the function at `index` with as many of `offered` as it takes.
  @Nullable Object call(int index, @Nullable Object... offered) {
    var callee = (Function) requireNonNull(get(index));
    int count = Math.clamp(callee.arity(), 1, offered.length);
    return callee.call(
        run,
        new ArrayList<@Nullable Object>(Arrays.asList(offered).subList(0, count)),
        Expression.ABSENT);
  }

  boolean test(int index, @Nullable Object... offered) {
    return Values.isTruthy(call(index, offered), budget());
  }
}
