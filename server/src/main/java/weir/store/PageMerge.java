package weir.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;
import weir.store.Range.Edge;

/// Finds the first records of many ranges. It holds one page at most, and opens a range only while
/// that range could still reach the page.
final class PageMerge {
  private static final int MOST_RANGES_AT_ONCE = 256;

  private final Table table;
  private final Order order;
  private final int limit;
  private final Deadline deadline;
  private final TreeMap<RecordKey, StoredRecord> best;
  private long bytes;

  /// The first record known not to fit.
  private @Nullable RecordKey overflow;

  PageMerge(Table table, Order order, int limit, Deadline deadline) {
    this.table = table;
    this.order = order;
    this.limit = limit;
    this.deadline = deadline;
    this.best = new TreeMap<>(order.keys());
  }

  Page merge(List<Range> ranges) {
    var waiting = nearestFirst(ranges);
    var nearest = new ArrayList<Range>();
    while (nearest.size() <= limit && !waiting.isEmpty()) {
      nearest.add(waiting.remove());
    }
    if (!waiting.isEmpty()) {
      // A source has a record at its near end, so these usually fill the page before the next
      // range begins. Reading only that far takes a record or two from each.
      var edge = nearEnd(waiting.element());
      boolean rising = order == Order.OLDEST_FIRST;
      read(nearestFirst(nearest.stream().map(r -> rising ? r.until(edge) : r.from(edge)).toList()));
      nearest.replaceAll(range -> rising ? range.from(edge) : range.until(edge));
    }
    waiting.addAll(nearest);
    read(waiting);
    return new Page(List.copyOf(best.values()), overflow == null ? null : best.lastKey());
  }

  private void read(PriorityQueue<Range> waiting) {
    for (int size = 16; !waiting.isEmpty(); size = Math.min(size * 4, MOST_RANGES_AT_ONCE)) {
      var group = new ArrayList<Range>();
      while (group.size() < size && !waiting.isEmpty()) {
        var range = waiting.remove();
        if (overflow != null && startsAfter(range, overflow)) {
          waiting.clear();
          break;
        }
        range = overflow == null ? range : range.before(overflow, order);
        if (!range.isEmpty()) {
          group.add(range);
        }
      }
      if (!group.isEmpty()) {
        table.read(group, order, limit + 1, deadline.remaining(), this::offer);
      }
    }
  }

  private boolean offer(StoredRecord record) {
    var key = RecordKey.of(record);
    if (overflow != null && order.keys().compare(key, overflow) >= 0) {
      return false;
    }
    if (best.put(key, record) == null) {
      bytes += record.payload().length();
    }
    while (best.size() > limit || (bytes > Page.MAX_BYTES && best.size() > 1)) {
      var last = best.pollLastEntry();
      bytes -= last.getValue().payload().length();
      overflow = last.getKey();
    }
    return overflow == null || order.keys().compare(key, overflow) < 0;
  }

  private boolean startsAfter(Range range, RecordKey key) {
    return edges().compare(nearEnd(range), Edge.at(key)) > 0;
  }

  private PriorityQueue<Range> nearestFirst(List<Range> ranges) {
    var queue =
        new PriorityQueue<>(ranges.size() + 1, Comparator.comparing(this::nearEnd, edges()));
    ranges.stream().filter(range -> !range.isEmpty()).forEach(queue::add);
    return queue;
  }

  private Edge nearEnd(Range range) {
    return order == Order.OLDEST_FIRST ? range.start() : range.end();
  }

  private Comparator<Edge> edges() {
    return order == Order.OLDEST_FIRST ? Comparator.naturalOrder() : Comparator.reverseOrder();
  }
}
