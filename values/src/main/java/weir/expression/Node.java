package weir.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A part of a parsed expression.
sealed interface Node {
  record Literal(@Nullable Object value) implements Node {}

  record Name(String name) implements Node {}

  /// The name is empty for `$`, the context, and `$` for `$$`, the input.
  record Variable(String name) implements Node {}

  /// `*`, or `**` if `deep`.
  record Wildcard(boolean deep) implements Node {}

  /// `from.step`
  record Path(Node from, Node step) implements Node {}

  /// `items[predicate]`
  record Filter(Node items, Node predicate) implements Node {}

  /// `items[]`
  record KeepArray(Node items) implements Node {}

  /// `items^(a, >b)`
  record Sort(Node items, List<SortTerm> terms) implements Node {}

  record SortTerm(Node key, boolean descending) {}

  /// `{name: value}`, or `items{name: value}`, which groups.
  record ObjectOf(@Nullable Node items, List<Pair> pairs) implements Node {}

  record Pair(Node name, Node value) {}

  record ArrayOf(List<Node> items) implements Node {}

  record Binary(String operator, Node left, Node right) implements Node {}

  record Condition(Node test, Node then, Node otherwise) implements Node {}

  record Block(List<Node> parts) implements Node {}

  record Bind(String name, Node value) implements Node {}

  record Call(Node function, List<Node> arguments) implements Node {}

  record Lambda(List<String> parameters, Node body) implements Node {}
}
