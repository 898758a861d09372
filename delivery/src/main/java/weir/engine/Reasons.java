package weir.engine;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import weir.expression.Expression;
import weir.expression.ExpressionFailed;
import weir.value.Bytes;
import weir.value.Json;

/// Finds what a bulk reply says about one refused item alone. The rest of the reply is about other
/// records, which the reader of that item's dead letter may have no right to see.
final class Reasons {
  private static final Pattern ENDS_IN_A_FIELD = Pattern.compile("(?s)(.+)\\.(\\w+)");

  private Reasons() {}

  /// If `failures` ends in a field, as `errors.index` does: each object that holds a position in
  /// that field, as JSON, by the position's digits.
  static Map<String, Bytes> byPosition(Expression failures, Object reply, Instant now) {
    var path = ENDS_IN_A_FIELD.matcher(failures.toString());
    if (!path.matches()) {
      return Map.of();
    }
    Object found;
    try {
      found = Expression.compile(path.group(1)).evaluate(reply, now);
    } catch (IllegalArgumentException | ExpressionFailed _) {
      return Map.of();
    }
    var reasons = new HashMap<String, Bytes>();
    for (var entry : found instanceof List<?> list ? list : Collections.singletonList(found)) {
      if (entry instanceof Map<?, ?> fields && !entry.equals(reply)) {
        reasons.putIfAbsent(String.valueOf(fields.get(path.group(2))), Json.write(fields));
      }
    }
    return Map.copyOf(reasons);
  }
}
