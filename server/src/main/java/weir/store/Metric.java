package weir.store;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.where.FieldPath;

/// One figure that an aggregate gives for each row.
///
/// @param field null only for the count of records
public record Metric(Kind kind, @Nullable FieldPath field) {
  public static final Metric COUNT = new Metric(Kind.COUNT, null);

  public enum Kind {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    FIRST,
    LAST;

    boolean takesNumbers() {
      return this == SUM || this == AVG || this == MIN || this == MAX;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// Reads `count`, or a kind and a field such as `avg:celsius`.
  public static Metric parse(String text) {
    var parts = text.split(":", 2);
    for (var kind : Kind.values()) {
      if (kind.toString().equals(parts[0]) && (parts.length == 2 || kind == Kind.COUNT)) {
        return new Metric(kind, parts.length == 2 ? FieldPath.parse(parts[1]) : null);
      }
    }
    throw Problem.badParameter(
        "metric",
        "A metric is count, or one of %s with a field, such as avg:celsius."
            .formatted(Arrays.toString(Kind.values())));
  }

  /// The column's name, such as `avg_celsius`.
  public String label() {
    return field == null ? kind.toString() : kind + "_" + field.label();
  }
}
