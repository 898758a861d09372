package weir.engine;

import static java.util.Comparator.comparingLong;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import weir.engine.Parcel.Lane;

/// The records that wait for a call, and the choice of which go next.
///
/// With one call at a time, records leave in the order in which they came. With more, a batch
/// empties one lane before it opens the next. It so claims few keys, and leaves the others free to
/// fill the calls beside it, however the keys interleave on the log.
final class Backlog<T> {
  /// A record with its place in the order of arrival, and the time at which it came.
  record Entry<T>(Item<T> item, long sequence, long arrival) {}

  private static final class Queue<T> {
    final ArrayDeque<Entry<T>> entries = new ArrayDeque<>(1);
    boolean claimed;

    long head() {
      return entries.getFirst().sequence();
    }
  }

  private final Pace pace;
  private final Map<Lane, Queue<T>> lanes = new HashMap<>();
  private final PriorityQueue<Queue<T>> free = new PriorityQueue<>(comparingLong(Queue::head));
  private final boolean strict;
  private long nextSequence;
  private int count;
  private long bulkBytes;

  Backlog(Pace pace) {
    this.pace = pace;
    this.strict = pace.concurrency() == 1;
  }

  void add(Item<T> item, long now) {
    var queue = lanes.computeIfAbsent(item.parcel().lane(), _ -> new Queue<>());
    queue.entries.add(new Entry<>(item, nextSequence++, now));
    if (queue.entries.size() == 1 && isFree(queue)) {
      free.add(queue);
    }
    count++;
    bulkBytes += item.bulkBytes();
  }

  /// The time from which [#take] may be called, or `Long.MAX_VALUE` if no record is free to go.
  long dueAt() {
    if (free.isEmpty()) {
      return Long.MAX_VALUE;
    }
    var oldest = free.element().entries.getFirst();
    boolean mayGrow =
        oldest.item().bulkItem() != null
            && count < pace.maxRecords()
            && bulkBytes < pace.maxBytes();
    return oldest.arrival() + (mayGrow ? pace.linger().toNanos() : 0);
  }

  /// Takes the oldest free record and whatever may travel with it, in order of arrival. Their lanes
  /// give nothing more until [#release].
  List<Entry<T>> take(long maxBytes) {
    var batch = new ArrayList<Entry<T>>();
    var passedOver = new ArrayList<Queue<T>>();
    long bytes = 0;
    while (!free.isEmpty() && batch.size() < pace.maxRecords()) {
      var queue = free.remove();
      int before = batch.size();
      while (!queue.entries.isEmpty() && batch.size() < pace.maxRecords()) {
        var next = queue.entries.getFirst().item();
        if (!batch.isEmpty() && (!mayJoin(next, queue) || bytes + next.bulkBytes() > maxBytes)) {
          break;
        }
        batch.add(queue.entries.removeFirst());
        bytes += next.bulkBytes();
        queue.claimed = true;
        if (strict || next.bulkItem() == null) {
          break;
        }
      }
      if (!queue.entries.isEmpty() && isFree(queue)) {
        (batch.size() > before ? free : passedOver).add(queue);
      }
      // The search for records that fit is cut short, or each batch could scan the whole backlog.
      if (batch.getFirst().item().bulkItem() == null
          || passedOver.size() >= (strict ? 1 : pace.maxRecords())) {
        break;
      }
    }
    free.addAll(passedOver);
    count -= batch.size();
    bulkBytes -= bytes;
    batch.sort(comparingLong(Entry::sequence));
    return batch;
  }

  /// With one call at a time no other batch can take from a claimed lane, so it need not be hidden.
  private boolean isFree(Queue<T> queue) {
    return strict || !queue.claimed;
  }

  private boolean mayJoin(Item<T> item, Queue<T> queue) {
    return item.bulkItem() != null
        && !(pace.uniqueKeys() && queue.claimed && item.parcel().lane().isKey());
  }

  /// Frees the lanes of a batch that is finished.
  void release(List<Entry<T>> batch) {
    for (var entry : batch) {
      var lane = entry.item().parcel().lane();
      var queue = lanes.get(lane);
      if (queue == null || !queue.claimed) {
        continue;
      }
      queue.claimed = false;
      if (queue.entries.isEmpty()) {
        lanes.remove(lane);
      } else if (!strict) {
        free.add(queue);
      }
    }
  }

  Stream<Entry<T>> entries() {
    return lanes.values().stream().flatMap(queue -> queue.entries.stream());
  }
}
