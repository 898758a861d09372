package weir.store;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.where.FieldPath;
import weir.where.Values;
import weir.where.Where;

/// A stretch of one source's keys, which a store reads with a single seek.
///
/// @param start inclusive
/// @param end exclusive
/// @param term if given, only the records that the index files under it
public record Range(String source, Edge start, Edge end, @Nullable Term term, Filter filter) {
  /// Beyond any record's time, with room to add and subtract.
  static final long LATEST = 1L << 61;

  static final long EARLIEST = -LATEST;

  /// A place among the keys of one source.
  public record Edge(long millis, String recordId) implements Comparable<Edge> {
    static Edge startOf(long millis) {
      return new Edge(millis, "");
    }

    public static Edge at(RecordKey key) {
      return new Edge(key.ingestedAt().toEpochMilli(), key.recordId());
    }

    /// No text sorts between an id and that id followed by NUL.
    static Edge past(RecordKey key) {
      return new Edge(key.ingestedAt().toEpochMilli(), key.recordId() + '\0');
    }

    @Override
    public int compareTo(Edge other) {
      return millis != other.millis
          ? Long.compare(millis, other.millis)
          : Values.compareText(recordId, other.recordId);
    }
  }

  /// What a record in the stretch must also satisfy.
  public record Filter(@Nullable Where where, @Nullable String batch, @Nullable During during) {
    public boolean passesAll() {
      return where == null && batch == null && during == null;
    }
  }

  /// The time in a payload field is at least `fromMillis` and less than `toMillis`.
  public record During(FieldPath field, long fromMillis, long toMillis) {}

  static Range whole(String source) {
    return of(Selection.of(List.of()), Selection.Source.named(source));
  }

  static Range of(Selection selection, Selection.Source source) {
    var from = selection.from();
    var to = selection.to();
    long fromMillis = from == null ? EARLIEST : ceiling(from);
    long toMillis = to == null ? LATEST : ceiling(to);
    var clock = source.time();
    var during =
        clock == null || (from == null && to == null)
            ? null
            : new During(clock, fromMillis, toMillis);
    var all =
        new Range(
            source.name(),
            Edge.startOf(source.first().toEpochMilli()),
            Edge.startOf(source.last().toEpochMilli() + 1),
            null,
            new Filter(selection.where(), selection.batch(), during));
    return clock == null ? all.from(Edge.startOf(fromMillis)).until(Edge.startOf(toMillis)) : all;
  }

  public Range unfiltered() {
    return new Range(source, start, end, term, new Filter(null, null, null));
  }

  /// The same records, found without the index.
  Range withoutTerm() {
    return new Range(source, start, end, null, filter);
  }

  boolean isEmpty() {
    return start.compareTo(end) >= 0;
  }

  Range from(Edge edge) {
    return edge.compareTo(start) > 0 ? new Range(source, edge, end, term, filter) : this;
  }

  Range until(Edge edge) {
    return edge.compareTo(end) < 0 ? new Range(source, start, edge, term, filter) : this;
  }

  /// The part that comes after `key`, which may be another source's.
  Range after(RecordKey key, Order order) {
    int side = Values.compareText(source, key.source());
    return order == Order.OLDEST_FIRST
        ? from(side > 0 ? Edge.at(key) : Edge.past(key))
        : until(side < 0 ? Edge.past(key) : Edge.at(key));
  }

  /// The part that comes before `key`, which may be another source's.
  Range before(RecordKey key, Order order) {
    return after(key, order == Order.OLDEST_FIRST ? Order.NEWEST_FIRST : Order.OLDEST_FIRST);
  }

  private static long ceiling(Instant time) {
    long seconds = Math.clamp(time.getEpochSecond(), EARLIEST / 1000, LATEST / 1000);
    return seconds * 1000 + Math.ceilDiv(time.getNano(), 1_000_000);
  }
}
