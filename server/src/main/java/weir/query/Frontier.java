package weir.query;

import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.store.Order;
import weir.store.Page;
import weir.store.RecordKey;
import weir.store.RecordStore;
import weir.store.Selection;

/// Sources in the order in which a walk meets them. A page can come only from those that it has met
/// and the next few, so the store need not hear of thousands of others.
final class Frontier {
  private final Order order;
  private final List<Selection.Source> sources;

  /// The [#distance] of each source's nearest record.
  private final long[] distances;

  Frontier(List<Selection.Source> sources, Order order) {
    this.order = order;
    this.sources = sources.stream().sorted(Comparator.comparingLong(this::nearEnd)).toList();
    this.distances = this.sources.stream().mapToLong(this::nearEnd).toArray();
  }

  /// As [RecordStore#page], for a selection of these sources that has no condition to meet.
  Page page(RecordStore store, Selection selection, @Nullable RecordKey after, int limit) {
    var bound = order == Order.OLDEST_FIRST ? selection.from() : selection.to();
    var start = after != null ? after.ingestedAt() : bound;
    int wanted = (start == null ? 0 : countWithin(distance(start))) + limit + 1;
    int count = wanted < distances.length ? countWithin(distances[wanted - 1]) : distances.length;
    if (count < distances.length) {
      var page = store.page(selection.within(sources.subList(0, count)), order, after, limit);
      var last = page.next();
      // This fails where a source's nearest messages were deleted or never stored.
      if (last != null && distance(last.ingestedAt()) < distances[count]) {
        return page;
      }
    }
    return store.page(selection, order, after, limit);
  }

  private int countWithin(long distance) {
    // No source lies at an odd distance, so the search ends just past all that tie.
    return -Arrays.binarySearch(distances, distance + 1) - 1;
  }

  private long nearEnd(Selection.Source source) {
    return distance(order == Order.OLDEST_FIRST ? source.first() : source.last());
  }

  /// An even number that rises as the walk goes on.
  private long distance(Instant time) {
    return time.toEpochMilli() * (order == Order.OLDEST_FIRST ? 2 : -2);
  }
}
