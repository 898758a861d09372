package weir.query;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Comparators;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.StoredRecord;
import weir.store.Deadline;
import weir.store.Order;
import weir.store.RecordKey;
import weir.store.RecordStore;
import weir.store.Selection;

/// Reads a selection in order, page after page, for as long as it takes. Where matches are so rare
/// that the store cuts a page off, it halves the stretch of time that one page may search.
final class PageWalk extends AbstractIterator<List<StoredRecord>> {
  private static final int PAGE_RECORDS = 5000;

  private final RecordStore store;
  private final Order order;
  private final int pageRecords;
  private final Deque<Selection> stretches = new ArrayDeque<>();
  private @Nullable RecordKey after;

  /// Takes the number of records after which the caller will stop.
  PageWalk(RecordStore store, Selection selection, Order order, int wanted) {
    this.store = store;
    this.order = order;
    this.pageRecords = Math.min(wanted, PAGE_RECORDS);
    stretches.push(selection);
  }

  @Override
  protected @Nullable List<StoredRecord> computeNext() {
    while (!stretches.isEmpty()) {
      var stretch = stretches.pop();
      try {
        var page = store.page(stretch, order, after, pageRecords);
        if (!page.records().isEmpty()) {
          after = RecordKey.of(page.records().getLast());
        }
        if (page.next() != null) {
          stretches.push(stretch);
        }
        return page.records();
      } catch (Problem problem) {
        if (!problem.code().equals(Deadline.exceeded().code()) || !halve(stretch)) {
          throw problem;
        }
      }
    }
    return endOfData();
  }

  private boolean halve(Selection stretch) {
    var first =
        stretch.sources().stream()
            .map(Selection.Source::first)
            .min(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    var last =
        stretch.sources().stream()
            .map(Selection.Source::last)
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    if (!first.isBefore(last)) {
      return false;
    }
    var middle = first.plusMillis((last.toEpochMilli() - first.toEpochMilli()) / 2);
    var halves =
        List.of(clipped(stretch, first, middle), clipped(stretch, middle.plusMillis(1), last));
    (order == Order.OLDEST_FIRST ? halves.reversed() : halves).forEach(stretches::push);
    return true;
  }

  private static Selection clipped(Selection selection, Instant first, Instant last) {
    return selection.within(
        selection.sources().stream()
            .map(one ->
                new Selection.Source(
                    one.name(),
                    Comparators.max(one.first(), first),
                    Comparators.min(one.last(), last),
                    one.time()))
            .filter(one -> !one.first().isAfter(one.last()))
            .toList());
  }
}
