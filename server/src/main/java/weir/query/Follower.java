package weir.query;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import weir.catalog.Ledger;
import weir.format.EnvelopeReader;
import weir.log.Slice;
import weir.log.Subscription;
import weir.record.Envelope;
import weir.record.Partition;
import weir.record.Position;
import weir.record.StoredRecord;
import weir.store.RecordRef;
import weir.store.RecordStore;

/// Finds records in the order in which they settle, which no order of the store shows: a late or
/// replayed record has an old time.
///
/// The raw topic says only where to look. Once processing has passed a message, its record is
/// fetched from the store, and counts if the store has it from that very message. So duplicates,
/// filtered records and dead letters never show, and neither does a raw value. For one thread.
final class Follower {
  private static final Duration IDLE_WAIT = Duration.ofMillis(500);

  /// Processing in another process shows only by asking the catalog again.
  private static final Duration SETTLING_WAIT = Duration.ofMillis(50);

  private static final int FETCH_RECORDS = 250;
  private static final int FETCH_BYTES = 1 << 20;

  interface Listener {
    /// The bookmark has just moved past this record.
    void settled(StoredRecord record) throws IOException;

    /// Some offsets were trimmed from the log before they were read.
    void lost(long offsets) throws IOException;
  }

  private record Lead(Position position, RecordRef ref, int bytes) {}

  /// What has been read of a partition, up to the offset `end`, and has yet to settle.
  private record Unsettled(Deque<Lead> leads, long end) {}

  private final Subscription log;
  private final Ledger ledger;
  private final RecordStore store;
  private final Bookmark bookmark;
  private final Predicate<Envelope.Valid> watched;
  private final EnvelopeReader envelopes = new EnvelopeReader();
  private final Map<Partition, Unsettled> unsettled = new HashMap<>();

  Follower(
      Subscription log,
      Ledger ledger,
      RecordStore store,
      Bookmark bookmark,
      Predicate<Envelope.Valid> watched) {
    this.log = log;
    this.ledger = ledger;
    this.store = store;
    this.bookmark = bookmark;
    this.watched = watched;
  }

  /// Tells the listener what is new, and waits a moment if nothing is. After a [weir.fault.Outage]
  /// it goes on where it stopped.
  void step(Listener listener) throws IOException, InterruptedException {
    read(listener);
    unsettled.keySet().retainAll(log.assigned());
    if (unsettled.isEmpty()) {
      return;
    }
    long mark = ledger.advanced().mark();
    var settled = ledger.settled();
    boolean moved = false;
    for (var partition : List.copyOf(unsettled.keySet())) {
      moved |= release(partition, settled.getOrDefault(partition, 0L), listener);
    }
    if (!moved) {
      ledger.advanced().await(mark, SETTLING_WAIT);
    }
  }

  private void read(Listener listener) throws IOException {

    for (var partition : Set.copyOf(log.unpositioned())) {
      unsettled.remove(partition);
      log.seek(partition, bookmark.next(partition));
    }
    log.pause(Set.copyOf(unsettled.keySet()));
    for (var slice : log.poll(unsettled.isEmpty() ? IDLE_WAIT : Duration.ZERO)) {
      if (slice.lost() > 0) {
        listener.lost(slice.lost());
      }
      var leads =
          unsettled.containsKey(slice.partition())
              ? unsettled.get(slice.partition()).leads
              : new ArrayDeque<Lead>();
      addLeads(slice, leads);
      unsettled.put(slice.partition(), new Unsettled(leads, slice.next()));
    }
  }

  private void addLeads(Slice slice, Deque<Lead> leads) {
    for (var message : slice.messages()) {
      if (envelopes.read(message.value()) instanceof Envelope.Valid envelope
          && watched.test(envelope)) {
        var ref = new RecordRef(envelope.source(), envelope.recordId());
        leads.add(new Lead(message.position(), ref, envelope.payload().length()));
      }
    }
  }

  /// Passes on one fetch of what lies below `settled`. Returns false if there was nothing to do.
  private boolean release(Partition partition, long settled, Listener listener) throws IOException {
    var waiting = Objects.requireNonNull(unsettled.get(partition));
    var due = due(waiting.leads, settled);
    if (due.isEmpty()) {
      if (waiting.leads.isEmpty()) {
        bookmark.move(partition, waiting.end);
        unsettled.remove(partition);
      }
      return waiting.leads.isEmpty();
    }
    var found = store.find(due.stream().map(Lead::ref).distinct().toList());
    for (var lead : due) {
      waiting.leads.remove();
      bookmark.move(partition, lead.position.offset() + 1);
      var record = found.get(lead.ref);
      if (record != null && record.position().equals(lead.position)) {
        listener.settled(record);
      }
    }
    return true;
  }

  private static List<Lead> due(Deque<Lead> leads, long settled) {
    var due = new ArrayList<Lead>();
    long bytes = 0;
    for (var lead : leads) {
      if (lead.position.offset() >= settled
          || due.size() == FETCH_RECORDS
          || bytes >= FETCH_BYTES) {
        break;
      }
      due.add(lead);
      bytes += lead.bytes;
    }
    return due;
  }
}
