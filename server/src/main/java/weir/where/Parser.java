package weir.where;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.record.Limits;
import weir.where.Where.All;
import weir.where.Where.Any;
import weir.where.Where.Compare;
import weir.where.Where.Contains;
import weir.where.Where.Exists;
import weir.where.Where.Has;
import weir.where.Where.Not;

/// Reads a condition by recursive descent.
final class Parser {
  private static final int MAX_CHARACTERS = 8192;
  private static final int MAX_DEPTH = 16;
  private static final int MAX_TESTS = 500;

  /// A symbol comes before any that it starts with.
  private static final List<Operator> OPERATORS =
      List.of(
          Operator.NOT_EQUAL,
          Operator.AT_MOST,
          Operator.AT_LEAST,
          Operator.EQUAL,
          Operator.LESS,
          Operator.GREATER);

  private final Lexer in;
  private int depth;
  private int tests;

  private Parser(String text, String code) {
    in = new Lexer(text, code);
    if (text.length() > MAX_CHARACTERS) {
      throw in.mistake("This is over " + MAX_CHARACTERS + " characters long", MAX_CHARACTERS);
    }
  }

  static Where condition(String text) {
    var parser = new Parser(text, "bad_where");
    var condition = parser.any();
    if (!parser.in.atEnd()) {
      throw parser.in.mistake("Expected the word and, the word or, or the end");
    }
    return condition;
  }

  static FieldPath field(String text) {
    var parser = new Parser(text, "bad_field");
    var path = parser.path(parser.in::looseName);
    if (!parser.in.atEnd()) {
      throw parser.in.mistake("Expected a dot or the end of the field");
    }
    return path;
  }

  private Where any() {
    return joined("or", () -> joined("and", this::test, All::new), Any::new);
  }

  private Where joined(String word, Supplier<Where> part, Function<List<Where>, Where> join) {
    var parts = new ArrayList<Where>();
    do {
      parts.add(part.get());
    } while (in.take(word));
    return parts.size() == 1 ? parts.getFirst() : join.apply(List.copyOf(parts));
  }

  private Where test() {
    if (in.sees("(")) {
      return bracketed();
    }
    if (in.sees("$")) {
      return call();
    }
    count();
    if (in.seesLiteral()) {
      var literal = in.literal();
      if (in.take("in")) {
        return new Has(path(in::name), literal);
      }
      int start = in.position();
      var operator = operator().mirrored();
      return compare(path(in::name), operator, literal, start);
    }
    var field = path(in::name);
    if (in.take("in")) {
      return oneOf(field);
    }
    if (in.atEnd() || in.sees(")")) {
      throw in.mistake("Expected a comparison, such as " + field + " = true");
    }
    int start = in.position();
    var operator = operator();
    return compare(field, operator, in.literal(), start);
  }

  private Where bracketed() {
    if (++depth > MAX_DEPTH) {
      throw in.mistake("Brackets may nest " + MAX_DEPTH + " deep");
    }
    in.expect("(");
    var inner = any();
    in.expect(")");
    depth--;
    return inner;
  }

  private Where call() {
    int start = in.position();
    in.expect("$");
    if (in.take("not")) {
      return new Not(bracketed());
    }
    boolean exists = in.take("exists");
    if (!exists && !in.take("contains")) {
      throw in.mistake("The functions are $not, $exists and $contains", start);
    }
    count();
    in.expect("(");
    var field = path(in::name);
    var call = exists ? new Exists(field) : contains(field);
    in.expect(")");
    return call;
  }

  private Where contains(FieldPath field) {
    in.expect(",");
    int start = in.position();
    if (in.literal() instanceof String part) {
      return new Contains(field, part);
    }
    throw in.mistake("$contains looks for text in quotes", start);
  }

  private Where oneOf(FieldPath field) {
    in.expect("[");
    var choices = new ArrayList<Where>();
    if (!in.sees("]")) {
      choices.add(new Compare(field, Operator.EQUAL, in.literal()));
      while (in.take(",")) {
        count();
        choices.add(new Compare(field, Operator.EQUAL, in.literal()));
      }
    }
    in.expect("]");
    return new Any(List.copyOf(choices));
  }

  private Where compare(FieldPath field, Operator operator, @Nullable Object literal, int start) {
    if (operator == Operator.EQUAL || literal instanceof Number || literal instanceof String) {
      return new Compare(field, operator, literal);
    }
    if (operator != Operator.NOT_EQUAL) {
      throw in.mistake("Only numbers and text have an order", start);
    }
    // Within its type nothing differs from null, so `!= null` means what people mean by it.
    return literal instanceof Boolean truth
        ? new Compare(field, Operator.EQUAL, !truth)
        : new All(List.of(new Exists(field), new Not(new Compare(field, Operator.EQUAL, null))));
  }

  private Operator operator() {
    if (in.sees("==") || in.sees("<>")) {
      throw in.mistake("Write = for equal and != for not equal");
    }
    for (var operator : OPERATORS) {
      if (in.take(operator.symbol())) {
        return operator;
      }
    }
    throw in.mistake(
        "Expected =, !=, <, <=, >, >= or in. Put a name with spaces or signs between `backticks`");
  }

  private FieldPath path(Supplier<String> name) {
    var steps = new ArrayList<String>();
    do {
      if (steps.size() == Limits.NESTING) {
        throw in.mistake("No record nests deeper than " + Limits.NESTING + " levels");
      }
      steps.add(name.get());
    } while (in.take("."));
    return new FieldPath(steps);
  }

  private void count() {
    if (++tests > MAX_TESTS) {
      throw in.mistake("A condition may test " + MAX_TESTS + " values");
    }
  }
}
