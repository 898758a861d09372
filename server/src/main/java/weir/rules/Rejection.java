package weir.rules;

import org.jspecify.annotations.Nullable;
import weir.expression.ExpressionFailed;
import weir.record.Fate;
import weir.value.Excerpts;
import weir.value.InexactValue;

/// Ends the cleaning of a record that has to become a dead letter.
final class Rejection extends RuntimeException {
  static final String INEXACT = "inexact_value";
  static final String TOO_COSTLY = "rule_too_costly";

  private static final int FIELD_CHARACTERS = 256;
  private static final int ERROR_CHARACTERS = 2_000;

  private final String code;
  private final @Nullable String field;

  Rejection(String code, @Nullable String field, String error) {
    super(error, null, false, false);
    this.code = code;
    this.field = field;
  }

  static Rejection of(InexactValue fault) {
    return new Rejection(INEXACT, fault.field(), String.valueOf(fault.getMessage()));
  }

  /// Takes in `what` the thing that was being evaluated, to begin a sentence.
  static Rejection of(ExpressionFailed fault, @Nullable String field, String what) {
    var code =
        switch (fault.kind()) {
          case WRONG_INPUT -> "expression_failed";
          case INEXACT -> INEXACT;
          case TOO_COSTLY -> TOO_COSTLY;
        };
    return new Rejection(code, field, what + " failed. " + fault.getMessage());
  }

  Fate.DeadLetter at(@Nullable String step) {
    return new Fate.DeadLetter(
        code,
        step,
        field == null ? null : Excerpts.clip(field, FIELD_CHARACTERS),
        Excerpts.clip((step == null ? "" : step + ": ") + getMessage(), ERROR_CHARACTERS));
  }
}
