package weir.engine;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.expression.Expression;
import weir.expression.ExpressionFailed;
import weir.value.Bytes;
import weir.value.InexactValue;
import weir.value.Json;

/// Runs expressions on one record, whose JSON is parsed only if there are any.
final class Payload {
  private final Parcel<?> parcel;
  private @Nullable Object tree;

  Payload(Parcel<?> parcel) {
    this.parcel = parcel;
  }

  /// The result, or null if there is none. A refusal names `field`.
  @Nullable Object evaluate(Expression expression, String field) throws Refused {
    try {
      if (tree == null) {
        tree = Json.read(parcel.payload());
      }
      var result = expression.evaluate(tree, parcel.time());
      return Expression.ABSENT.equals(result) ? null : result;
    } catch (ExpressionFailed | InexactValue | JacksonException fault) {
      throw new Refused("expression_failed", field, field + " failed: " + fault.getMessage());
    }
  }

  /// The result as JSON to send, or the whole document if there is no expression.
  Bytes render(@Nullable Expression expression, String field) throws Refused {
    if (expression == null) {
      return parcel.document();
    }
    var result = evaluate(expression, field);
    if (result == null) {
      throw new Refused(
          "expression_failed",
          field,
          field + " (" + expression + ") is absent or null, so there is nothing to send.");
    }
    return Json.write(result);
  }
}
