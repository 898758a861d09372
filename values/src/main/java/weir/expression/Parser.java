package weir.expression;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.settings.Suggestions;
import weir.value.InexactValue;
import weir.value.Numbers;

/// Reads JSONata by operator precedence.
final class Parser {
  private static final int MAX_DEPTH = 250;
  private static final int PREFIX_POWER = 70;
  private static final Set<String> IMPURE = Set.of("random", "shuffle", "eval");

  private final Scanner in;
  private final Set<String> bound = new HashSet<>(Set.of("", "$"));
  private final Set<String> used = new LinkedHashSet<>();
  private int depth;

  private Parser(String text) {
    in = new Scanner(text);
  }

  static Node parse(String text) {
    var parser = new Parser(text);
    var node = parser.expression(0);
    if (!parser.in.atEnd()) {
      throw parser.in.unexpected("an operator or the end (a name with spaces goes in backticks)");
    }
    parser.used.removeAll(parser.bound);
    parser.used.forEach(Parser::requireBuiltIn);
    return node;
  }

  private static void requireBuiltIn(String name) {
    if (IMPURE.contains(name)) {
      throw new IllegalArgumentException(
          "$" + name + " is not available: a rule has to give the same result at every try.");
    }
    if (!Library.FUNCTIONS.containsKey(name)) {
      var hint = Suggestions.nearest(name, Library.FUNCTIONS.keySet());
      throw new IllegalArgumentException(
          "$"
              + name
              + " is not defined."
              + hint.map(near -> " Did you mean $" + near + "?").orElse(""));
    }
  }

  private Node expression(int weakest) {
    int outer = depth;
    deepen();
    var left = operand();
    for (var operator = in.peek(Scanner.OPERATOR);
        operator != null && power(operator) > weakest;
        operator = in.peek(Scanner.OPERATOR)) {
      in.expect(operator);
      deepen();
      left = infix(left, operator);
    }
    depth = outer;
    return left;
  }

  private void deepen() {
    if (++depth > MAX_DEPTH) {
      throw in.mistake("It nests or chains more than " + MAX_DEPTH + " operators");
    }
  }

  private static int power(String operator) {
    return switch (operator) {
      case "[", "(", "@", "#" -> 80;
      case "." -> 75;
      case "{" -> 70;
      case "*", "/", "%" -> 60;
      case "+", "-", "&" -> 50;
      case "and" -> 30;
      case "or" -> 25;
      case "?" -> 20;
      case ":=" -> 10;
      case ".." -> 0;
      default -> 40;
    };
  }

  private Node infix(Node left, String operator) {
    return switch (operator) {
      case "." -> path(left, expression(power(operator)));
      case "[" -> in.take("]") ? new Node.KeepArray(left) : filter(left);
      case "(" -> call(left);
      case "{" -> object(left);
      case "^" -> {
        in.expect("(");
        yield new Node.Sort(left, list(",", ")", this::sortTerm));
      }
      case "?" ->
          new Node.Condition(
              left,
              expression(0),
              in.take(":") ? expression(0) : new Node.Literal(Expression.ABSENT));
      case "??", "?:" -> new Node.Binary(operator, left, expression(0));
      case ":=" -> new Node.Bind(declare(left), expression(power(operator) - 1));
      case "~>" -> chain(left, expression(power(operator)));
      case "@", "#" -> throw unsupported("Binding with " + operator);
      default -> new Node.Binary(operator, left, expression(power(operator)));
    };
  }

  private Node operand() {
    var number = in.take(Scanner.NUMBER);
    if (number != null) {
      return number(number);
    }
    var quoted = in.take(Scanner.QUOTED_NAME);
    if (quoted != null) {
      return new Node.Name(quoted.substring(1, quoted.length() - 1));
    }
    var word = in.take(Scanner.WORD);
    if (word != null) {
      return word(word);
    }
    for (var symbol : List.of("\"", "'", "/", "(", "[", "{", "-", "**", "*", "%", "|", "?")) {
      if (in.take(symbol)) {
        return prefix(symbol);
      }
    }
    throw in.unexpected("a value");
  }

  private Node prefix(String symbol) {
    return switch (symbol) {
      case "\"", "'" -> new Node.Literal(in.restOfString(symbol.charAt(0)));
      case "/" -> new Node.Literal(in.restOfRegex());
      case "(" -> new Node.Block(list(";", ")", () -> expression(0)));
      case "[" -> new Node.ArrayOf(list(",", "]", this::arrayItem));
      case "{" -> object(null);
      case "-" -> new Node.Binary("-", new Node.Literal(0L), expression(PREFIX_POWER));
      case "*", "**" -> new Node.Wildcard(symbol.equals("**"));
      case "%" -> throw unsupported("The parent operator %");
      case "|" -> throw unsupported("The transform operator |");
      default -> throw unsupported("Partial application with ?");
    };
  }

  private Node number(String spelling) {
    try {
      return new Node.Literal(Numbers.parse(spelling));
    } catch (InexactValue _) {
      throw in.mistake("The number is out of range");
    }
  }

  private Node word(String word) {
    if (word.startsWith("$")) {
      used.add(word.substring(1));
      return new Node.Variable(word.substring(1));
    }
    return switch (word) {
      case "true", "false" -> new Node.Literal(word.equals("true"));
      case "null" -> new Node.Literal(null);
      default -> new Node.Name(word);
    };
  }

  private Node path(Node from, Node step) {
    // `[]` on any step holds for the whole path.
    if (from instanceof Node.KeepArray(var items)) {
      return new Node.KeepArray(path(items, step));
    }
    if (step instanceof Node.KeepArray(var items)) {
      return new Node.KeepArray(path(from, items));
    }
    return new Node.Path(asStep(from), asStep(step));
  }

  private Node asStep(Node node) {
    return switch (node) {
      case Node.Literal literal when literal.value() instanceof String name -> new Node.Name(name);
      case Node.Literal _ ->
          throw in.mistake("A step of a path has to be a name; put it in backticks");
      case Node.Filter(var items, var predicate) -> new Node.Filter(asStep(items), predicate);
      default -> node;
    };
  }

  private Node filter(Node items) {
    var predicate = expression(0);
    in.expect("]");
    return items instanceof Node.KeepArray(var inner)
        ? new Node.KeepArray(new Node.Filter(inner, predicate))
        : new Node.Filter(items, predicate);
  }

  private Node call(Node function) {
    var arguments = list(",", ")", () -> expression(0));
    if (!(function instanceof Node.Name(var name))) {
      return new Node.Call(function, arguments);
    }
    if (!name.equals("function") && !name.equals("λ")) {
      throw in.mistake("The name of a function starts with $, as in $" + name);
    }
    var parameters = arguments.stream().map(this::declare).toList();
    in.expect("{");
    var body = expression(0);
    in.expect("}");
    return new Node.Lambda(parameters, body);
  }

  private static Node chain(Node value, Node next) {
    var arguments = new ArrayList<>(List.of(value));
    if (next instanceof Node.Call call) {
      arguments.addAll(call.arguments());
      return new Node.Call(call.function(), arguments);
    }
    return new Node.Call(next, arguments);
  }

  private String declare(Node node) {
    if (!(node instanceof Node.Variable(var name)) || name.isEmpty()) {
      throw in.mistake("Only a variable, such as $x, can be given a value");
    }
    bound.add(name);
    return name;
  }

  private Node object(@Nullable Node items) {
    return new Node.ObjectOf(items, list(",", "}", this::pair));
  }

  private Node.Pair pair() {
    var name = expression(0);
    in.expect(":");
    return new Node.Pair(name, expression(0));
  }

  private Node arrayItem() {
    var item = expression(0);
    return in.take("..") ? new Node.Binary("..", item, expression(0)) : item;
  }

  private Node.SortTerm sortTerm() {
    boolean descending = !in.take("<") && in.take(">");
    return new Node.SortTerm(expression(0), descending);
  }

  private <T> List<T> list(String separator, String closing, Supplier<T> item) {
    var items = new ArrayList<T>();
    while (!in.take(closing)) {
      items.add(item.get());
      if (!in.take(separator)) {
        in.expect(closing);
        break;
      }
    }
    return items;
  }

  private IllegalArgumentException unsupported(String feature) {
    return in.mistake(feature + " is a part of JSONata that Weir does not have");
  }
}
