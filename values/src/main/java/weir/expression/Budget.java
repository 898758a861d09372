package weir.expression;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.expression.ExpressionFailed.Kind;

/// The work that one evaluation may do. It counts and never reads a clock, so the same input fails
/// or passes on every machine and at every retry.
public final class Budget {
  static final int STEP = 25;
  static final int ITEM = 10;
  static final int CHARACTER = 4;

  private static final long TOTAL = 50_000_000;
  private static final int MAX_DEPTH = 480;

  private long left = TOTAL;
  private int depth;

  void spend(long units) {
    left -= units;
    if (left < 0) {
      throw new ExpressionFailed(Kind.TOO_COSTLY, "It takes more work than a rule may do.");
    }
  }

  void enter() {
    spend(STEP);
    if (++depth > MAX_DEPTH) {
      throw new ExpressionFailed(
          Kind.TOO_COSTLY, "It nests or recurses more than " + MAX_DEPTH + " levels deep.");
    }
  }

  void leave() {
    depth--;
  }

  /// Pays for one pass over all of `value`. A part that it holds twice is paid for twice.
  void weigh(@Nullable Object value) {
    switch (value) {
      case String text -> spend(ITEM + (long) CHARACTER * text.length());
      case Collection<?> items -> {
        enter();
        items.forEach(this::weigh);
        leave();
      }
      case Map<?, ?> fields -> {
        weigh(fields.keySet());
        weigh(fields.values());
      }
      case null, default -> spend(ITEM);
    }
  }
}
