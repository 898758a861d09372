package weir.store;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.store.Metric.Kind;
import weir.where.FieldPath;

/// What to compute, and for which groups of records.
public record Aggregation(
    List<Metric> metrics, List<FieldPath> groupBy, @Nullable Interval interval) {
  public static final int MAX_ROWS = 50_000;

  private static final int MAX_METRICS = 16;
  private static final int MAX_GROUP_BY = 8;

  /// Rows in the order of time, then of their groups.
  ///
  /// @param skipped how many values were passed over for their type
  public record Result(List<Row> rows, long skipped) {}

  /// One bucket and group.
  ///
  /// @param time the start of the bucket; null without an interval
  /// @param group a JSON value for each field of `groupBy`
  /// @param values a JSON value for each metric
  public record Row(
      @Nullable Instant time, List<@Nullable Object> group, List<@Nullable Object> values) {}

  public Aggregation {
    if (metrics.size() > MAX_METRICS) {
      throw Problem.badParameter("metric", "Ask for " + MAX_METRICS + " metrics or fewer.");
    }
    if (groupBy.size() > MAX_GROUP_BY) {
      throw Problem.badParameter("groupBy", "Group by " + MAX_GROUP_BY + " fields or fewer.");
    }
  }

  /// The fields that the metrics read, each once.
  public List<FieldPath> fields() {
    return metrics.stream().map(Metric::field).filter(Objects::nonNull).distinct().toList();
  }

  public boolean asks(FieldPath field, Predicate<Kind> kind) {
    return metrics.stream().anyMatch(one -> field.equals(one.field()) && kind.test(one.kind()));
  }

  public boolean needsOrder() {
    return metrics.stream().anyMatch(one -> one.kind() == Kind.FIRST || one.kind() == Kind.LAST);
  }

  public boolean needsTime() {
    return interval != null || needsOrder();
  }
}
