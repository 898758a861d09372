package weir.expression;

import static weir.expression.Expression.ABSENT;
import static weir.expression.Values.isAbsent;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.value.InexactValue;

/// The built-in functions, and the checking of their arguments.
///
/// A signature has a letter for each parameter, and `?` before the optional ones: `s` text, `n`
/// number, `o` object, `f` function, `p` text or regular expression, `a` array or lone item, `x`
/// anything. An absent first argument makes an absent result, unless its letter is `X`. A call that
/// is one argument short gets the context as its first.
final class Library {
  static final Map<String, Function> FUNCTIONS = new Library().defineAll();

  interface Body {
    @Nullable Object apply(Arguments arguments);
  }

  private final Map<String, Function> functions = new TreeMap<>();

  private Map<String, Function> defineAll() {
    TextFunctions.defineIn(this);
    PatternFunctions.defineIn(this);
    NumberFunctions.defineIn(this);
    CollectionFunctions.defineIn(this);
    return new LinkedHashMap<>(functions);
  }

  void define(String name, String signature, Body body) {
    int required = signature.contains("?") ? signature.indexOf('?') : signature.length();
    functions.put(name, new BuiltIn("$" + name, signature.replace("?", ""), required, body));
  }

  private record BuiltIn(String name, String types, int arity, Body body) implements Function {
    @Override
    public @Nullable Object call(
        Evaluator run, List<@Nullable Object> arguments, @Nullable Object context) {
      run.budget.spend(Budget.STEP);
      if (arguments.size() == arity - 1) {
        arguments.addFirst(context);
      }
      if (arguments.size() < arity || arguments.size() > types.length()) {
        throw new ExpressionFailed(name + " cannot take " + arguments.size() + " arguments.");
      }
      if (arity > 0 && types.charAt(0) != 'X' && isAbsent(arguments.getFirst())) {
        return ABSENT;
      }
      for (int i = 0; i < arguments.size(); i++) {
        if (i < arity || !isAbsent(arguments.get(i))) {
          check(types.charAt(i), arguments.get(i), run.budget);
        }
      }
      try {
        return body.apply(new Arguments(name, arguments, run));
      } catch (ExpressionFailed fault) {
        throw fault;
      } catch (InexactValue fault) {
        throw new ExpressionFailed(ExpressionFailed.Kind.INEXACT, name + ": " + fault.getMessage());
      } catch (RuntimeException refusal) {
        // From a decoder or formatter, each of which has exceptions of its own.
        throw new ExpressionFailed(name + " cannot use its arguments: " + refusal.getMessage());
      }
    }

    /// Also pays for one pass over a text, array or object.
    private void check(char type, @Nullable Object value, Budget budget) {
      var wanted =
          switch (type) {
            case 's' -> value instanceof String ? null : "text";
            case 'n' -> value instanceof Number ? null : "a number";
            case 'o' -> value instanceof Map ? null : "an object";
            case 'f' -> value instanceof Function ? null : "a function";
            case 'p' ->
                value instanceof String || value instanceof Regex ? null : "text or a /pattern/";
            default -> null;
          };
      if (wanted != null) {
        throw Values.wrongType(name, wanted, value);
      }
      if (type != 'x' && type != 'X') {
        budget.weigh(value);
      }
    }
  }
}
