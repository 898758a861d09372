package weir.expression;

import static weir.expression.Expression.ABSENT;
import static weir.expression.Values.asList;
import static weir.expression.Values.collapse;
import static weir.expression.Values.isAbsent;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One evaluation of one expression.
final class Evaluator {
  /// The variables of a block or a call.
  record Scope(@Nullable Scope outer, Map<String, @Nullable Object> variables) {
    Scope(@Nullable Scope outer) {
      this(outer, new HashMap<>());
    }
  }

  private record Closure(Node.Lambda lambda, @Nullable Object context, Scope scope)
      implements Function {
    @Override
    public int arity() {
      return lambda.parameters().size();
    }

    @Override
    public @Nullable Object call(
        Evaluator run, List<@Nullable Object> arguments, @Nullable Object unused) {
      var inner = new Scope(scope);
      for (int i = 0; i < arity(); i++) {
        inner
            .variables()
            .put(lambda.parameters().get(i), i < arguments.size() ? arguments.get(i) : ABSENT);
      }
      return run.evaluate(lambda.body(), context, inner);
    }
  }

  final Budget budget = new Budget();
  final Instant now;
  private final @Nullable Object input;

  Evaluator(@Nullable Object input, Instant now) {
    this.input = input;
    this.now = now;
  }

  @Nullable Object evaluate(Node node, @Nullable Object context, Scope scope) {
    budget.enter();
    Object result =
        switch (node) {
          case Node.Literal literal -> literal.value();
          case Node.Name(var name) -> Values.lookUp(context, name, budget);
          case Node.Binary binary -> binary(binary, context, scope);
          case Node.Variable(var name) -> name.isEmpty() ? context : variable(name, scope);
          case Node.Call call -> call(call, context, scope);
          case Node.Path path -> path(path, context, scope);
          case Node.Condition(var test, var then, var otherwise) ->
              evaluate(holds(test, context, scope) ? then : otherwise, context, scope);
          case Node.Block(var parts) -> block(parts, context, new Scope(scope));
          case Node.Filter filter -> filter(filter, context, scope);
          case Node.ObjectOf object -> object(object, context, scope);
          case Node.ArrayOf(var items) -> array(items, context, scope);
          case Node.Wildcard(var deep) -> Values.children(context, deep, budget);
          case Node.KeepArray(var items) -> Values.keepArray(evaluate(items, context, scope));
          case Node.Sort sort -> sort(sort, context, scope);
          case Node.Lambda lambda -> new Closure(lambda, context, scope);
          case Node.Bind(var name, var part) -> {
            var value = evaluate(part, context, scope);
            scope.variables().put(name, value);
            yield value;
          }
        };
    budget.leave();
    return result;
  }

  private boolean holds(Node test, @Nullable Object context, Scope scope) {
    return Values.isTruthy(evaluate(test, context, scope), budget);
  }

  private @Nullable Object variable(String name, Scope innermost) {
    for (var scope = innermost; scope != null; scope = scope.outer()) {
      if (scope.variables().containsKey(name)) {
        return scope.variables().get(name);
      }
    }
    var builtIn = Library.FUNCTIONS.get(name);
    return builtIn != null ? builtIn : name.equals("$") ? input : ABSENT;
  }

  private @Nullable Object binary(Node.Binary node, @Nullable Object context, Scope scope) {
    var left = evaluate(node.left(), context, scope);
    return switch (node.operator()) {
      case "and" -> Values.isTruthy(left, budget) && holds(node.right(), context, scope);
      case "or" -> Values.isTruthy(left, budget) || holds(node.right(), context, scope);
      case "??" -> isAbsent(left) ? evaluate(node.right(), context, scope) : left;
      case "?:" -> Values.isTruthy(left, budget) ? left : evaluate(node.right(), context, scope);
      default ->
          Operators.apply(node.operator(), left, evaluate(node.right(), context, scope), budget);
    };
  }

  private @Nullable Object call(Node.Call node, @Nullable Object context, Scope scope) {
    var target = evaluate(node.function(), context, scope);
    var arguments = new ArrayList<@Nullable Object>(node.arguments().size() + 1);
    for (var argument : node.arguments()) {
      arguments.add(evaluate(argument, context, scope));
    }
    if (target instanceof Regex) {
      arguments.add(target);
      arguments.add(1L);
      target = Library.FUNCTIONS.get("match");
    }
    if (target instanceof Function function) {
      return function.call(this, arguments, context);
    }
    throw Values.wrongType("A call", "a function", target);
  }

  private @Nullable Object block(List<Node> parts, @Nullable Object context, Scope scope) {
    Object result = ABSENT;
    for (var part : parts) {
      result = evaluate(part, context, scope);
    }
    return result;
  }

  private @Nullable Object path(Node.Path node, @Nullable Object context, Scope scope) {
    var from = evaluate(node.from(), context, scope);
    if (!(from instanceof List<?> items)) {
      return isAbsent(from) ? ABSENT : evaluate(node.step(), from, scope);
    }
    var results = new ArrayList<@Nullable Object>();
    for (var item : items) {
      Values.addPresent(results, evaluate(node.step(), item, scope));
    }
    if (results.size() <= 1 || node.step() instanceof Node.ArrayOf) {
      return collapse(results);
    }
    var flat = new ArrayList<@Nullable Object>();
    results.forEach(result -> Values.append(flat, result, budget));
    return collapse(flat);
  }

  private @Nullable Object filter(Node.Filter node, @Nullable Object context, Scope scope) {
    var items = asList(evaluate(node.items(), context, scope));
    if (node.predicate() instanceof Node.Literal literal && literal.value() instanceof Long index) {
      return index < items.size() ? items.get(index.intValue()) : ABSENT;
    }
    var chosen = new ArrayList<@Nullable Object>();
    for (int i = 0; i < items.size(); i++) {
      if (selects(evaluate(node.predicate(), items.get(i), scope), i, items.size())) {
        chosen.add(items.get(i));
      }
    }
    return collapse(chosen);
  }

  /// Numbers are positions, counted from the end if negative. Anything else is a condition.
  private boolean selects(@Nullable Object verdict, int index, int size) {
    var positions = asList(verdict);
    budget.spend((long) Budget.ITEM * positions.size());
    boolean selected = false;
    for (var position : positions) {
      if (!(position instanceof Number number)) {
        return Values.isTruthy(verdict, budget);
      }
      long whole = (long) Math.floor(number.doubleValue());
      selected |= index == (whole < 0 ? size + whole : whole);
    }
    return selected;
  }

  private List<@Nullable Object> array(List<Node> parts, @Nullable Object context, Scope scope) {
    var items = new ArrayList<@Nullable Object>();
    for (var part : parts) {
      var value = evaluate(part, context, scope);
      if (part instanceof Node.ArrayOf) {
        items.add(value);
      } else {
        Values.append(items, value, budget);
      }
    }
    return items;
  }

  private record Group(int pair, List<@Nullable Object> items) {}

  private Map<String, @Nullable Object> object(
      Node.ObjectOf node, @Nullable Object context, Scope scope) {
    var source = node.items();
    var items = new ArrayList<@Nullable Object>();
    if (source != null) {
      Values.append(items, evaluate(source, context, scope), budget);
    }
    if (items.isEmpty()) {
      items.add(source == null ? context : ABSENT);
    }
    var groups = new LinkedHashMap<String, Group>();
    for (var item : items) {
      for (int i = 0; i < node.pairs().size(); i++) {
        int pair = i;
        var name = evaluate(node.pairs().get(pair).name(), item, scope);
        budget.weigh(name);
        if (name instanceof String text) {
          var group = groups.computeIfAbsent(text, _ -> new Group(pair, new ArrayList<>()));
          if (group.pair() != pair) {
            throw new ExpressionFailed(
                "An object gets one name twice: " + Values.describe(text) + ".");
          }
          group.items().add(item);
        } else if (!isAbsent(name)) {
          throw Values.wrongType("A name in an object", "text", name);
        }
      }
    }
    var fields = new LinkedHashMap<String, @Nullable Object>();
    groups.forEach((name, group) -> {
      var value = evaluate(node.pairs().get(group.pair()).value(), collapse(group.items()), scope);
      if (!isAbsent(value)) {
        fields.put(name, value);
      }
    });
    return fields;
  }

  private @Nullable Object sort(Node.Sort node, @Nullable Object context, Scope scope) {
    var items = asList(evaluate(node.items(), context, scope));
    return collapse(Values.sorted(items, (a, b) -> order(node.terms(), a, b, scope) > 0));
  }

  private int order(
      List<Node.SortTerm> terms, @Nullable Object a, @Nullable Object b, Scope scope) {
    for (var term : terms) {
      var left = evaluate(term.key(), a, scope);
      var right = evaluate(term.key(), b, scope);
      int order =
          isAbsent(left) || isAbsent(right)
              ? Boolean.compare(isAbsent(left), isAbsent(right))
              : Operators.compare("Sorting", left, right, budget) * (term.descending() ? -1 : 1);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
