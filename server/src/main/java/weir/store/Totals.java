package weir.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.store.Metric.Kind;
import weir.where.FieldPath;
import weir.where.Values;

/// The rows of an aggregate while a table fills them. For one thread at a time.
public final class Totals {
  private static final long MAX_TEXT = 16 << 20;

  private record Key(Instant bucket, List<@Nullable Object> group) {}

  private static final class Group {
    final List<Tally> tallies;
    long records;

    Group(List<Tally> tallies) {
      this.tallies = tallies;
    }
  }

  private final Aggregation aggregation;
  private final List<FieldPath> fields;
  private final Map<Key, Group> groups = new HashMap<>();
  private long skipped;
  private long text;
  private long lastSecond = Long.MIN_VALUE;
  private Instant lastBucket = Instant.EPOCH;

  Totals(Aggregation aggregation) {
    this.aggregation = aggregation;
    this.fields = aggregation.fields();
    if (aggregation.interval() == null && aggregation.groupBy().isEmpty()) {
      groups.put(new Key(lastBucket, List.of()), newGroup());
    }
  }

  public Aggregation aggregation() {
    return aggregation;
  }

  /// Counts records that share a time and a group.
  ///
  /// @param millis null if the records' clock cannot be read
  /// @param group the values of `groupBy`, null where absent
  /// @return a tally for each of [Aggregation#fields], or none if the records belong in no row
  public List<Tally> add(long records, @Nullable Long millis, List<@Nullable Object> group) {
    if (millis == null || !isScalar(group)) {
      skipped += records;
      return List.of();
    }
    var key = new Key(bucket(millis), group);
    var found = groups.get(key);
    if (found == null) {
      found = newGroup();
      groups.put(key, found);
      weigh(group.stream().mapToLong(Tally::weight).sum());
    }
    found.records += records;
    return found.tallies;
  }

  Aggregation.Result result() {
    long wrongType = 0;
    for (int i = 0; i < fields.size(); i++) {
      if (aggregation.asks(fields.get(i), Kind::takesNumbers)) {
        for (var group : groups.values()) {
          wrongType += group.tallies.get(i).notNumbers();
        }
      }
    }
    var order = Comparator.comparing(Key::bucket).thenComparing(Totals::compareGroups);
    var rows =
        groups.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(order))
            .map(entry -> row(entry.getKey(), entry.getValue()))
            .toList();
    return new Aggregation.Result(rows, skipped + wrongType);
  }

  private Aggregation.Row row(Key key, Group group) {
    var values = new ArrayList<@Nullable Object>();
    for (var metric : aggregation.metrics()) {
      values.add(
          metric.field() == null
              ? (Object) group.records
              : group.tallies.get(fields.indexOf(metric.field())).result(metric.kind()));
    }
    return new Aggregation.Row(
        aggregation.interval() == null ? null : key.bucket(), key.group(), values);
  }

  private Group newGroup() {
    return new Group(Stream.generate(() -> new Tally(this::weigh)).limit(fields.size()).toList());
  }

  private Instant bucket(long millis) {
    var interval = aggregation.interval();
    long second = Math.floorDiv(millis, 1000);
    if (interval != null && second != lastSecond) {
      lastSecond = second;
      lastBucket = interval.bucket(millis);
    }
    return lastBucket;
  }

  private void weigh(long change) {
    text += change;
    if (groups.size() > Aggregation.MAX_ROWS || text > MAX_TEXT) {
      throw new Problem(
          422,
          "too_many_rows",
          "The answer would have over %d rows or %d MiB of text."
                  .formatted(Aggregation.MAX_ROWS, MAX_TEXT >> 20)
              + " Use a longer interval, fewer groups or a narrower selection.");
    }
  }

  private static boolean isScalar(List<@Nullable Object> group) {
    for (var value : group) {
      if (value instanceof List || value instanceof Map) {
        return false;
      }
    }
    return true;
  }

  private static int compareGroups(Key a, Key b) {
    int order = 0;
    for (int i = 0; order == 0 && i < a.group().size(); i++) {
      order = Values.order(a.group().get(i), b.group().get(i));
    }
    return order;
  }
}
