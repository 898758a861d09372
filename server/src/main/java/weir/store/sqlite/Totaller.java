package weir.store.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.store.Range;
import weir.store.RecordKey;
import weir.store.Totals;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.EventTime;
import weir.where.FieldPath;

/// Feeds an aggregate. SQLite selects the records and cuts out the fields, which are added up as
/// they stream by: its own `group by` would sort every row, and its sums would round.
final class Totaller {
  private final Totals totals;
  private final boolean byField;
  private final boolean timed;
  private final boolean ordered;
  private final int groupCount;

  /// The fields of the groups, then those of the metrics, then the clock.
  private final List<FieldPath> paths = new ArrayList<>();

  Totaller(Totals totals, @Nullable FieldPath clock) {
    var aggregation = totals.aggregation();
    this.totals = totals;
    this.byField = clock != null;
    this.timed = aggregation.needsTime();
    this.ordered = aggregation.needsOrder();
    this.groupCount = aggregation.groupBy().size();
    paths.addAll(aggregation.groupBy());
    paths.addAll(aggregation.fields());
    if (clock != null) {
      paths.add(clock);
    }
  }

  void add(Session session, Range range) throws SQLException {
    var sql = new Sql(range);
    // Given two paths or more, json_extract makes an array in which numbers keep their digits.
    var cut =
        switch (paths.size()) {
          case 0 -> "'[]'";
          case 1 -> "json_array(r.payload -> " + sql.path(paths.getFirst()) + ")";
          default ->
              paths.stream().map(sql::path).collect(joining(", ", "json_extract(r.payload, ", ")"));
        };
    try (var rows = sql.select(session, cut + ", r.at, r.id", "")) {
      while (rows.next()) {
        add(range.source(), rows);
      }
    }
  }

  @SuppressWarnings("unchecked") // The first column is an array.
  private void add(String source, ResultSet row) throws SQLException {
    var values =
        (List<@Nullable Object>) Objects.requireNonNull(Json.read(Bytes.of(row.getBytes(1))));
    Long millis = timed && !byField ? row.getLong(2) : 0L;
    if (byField) {
      var time = EventTime.millis(values.getLast());
      millis = time.isPresent() ? time.getAsLong() : null;
    }
    var group = new ArrayList<@Nullable Object>(values.subList(0, groupCount));
    var tallies = totals.add(1, millis, group);
    var key =
        ordered && millis != null
            ? new RecordKey(Instant.ofEpochMilli(millis), row.getString(3), source)
            : null;
    for (int i = 0; i < tallies.size(); i++) {
      var value = values.get(groupCount + i);
      var tally = tallies.get(i);
      if (value == null) {
        continue;
      }
      tally.count(1, value instanceof Number);
      if (value instanceof Number number) {
        tally.add(number);
        tally.bound(number);
      }
      if (key != null) {
        tally.sight(key, value);
      }
    }
  }
}
