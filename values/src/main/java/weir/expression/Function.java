package weir.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value that can be called.
interface Function {
  /// How many arguments it needs, which is how many `$map` and its like offer it.
  int arity();

  @Nullable Object call(Evaluator run, List<@Nullable Object> arguments, @Nullable Object context);
}
