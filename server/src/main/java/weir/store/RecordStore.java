package weir.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.StoredRecord;

/// Keeps cleaned records. Blocks; safe to share between threads. Every method throws
/// [weir.fault.Outage] if the store is away, full or read-only, and is then safe to repeat.
public interface RecordStore extends AutoCloseable {
  /// Returns one fate per record, in order, once the batch is durable.
  ///
  /// - Same source and id, same log position: `Stored` again, and still one copy.
  /// - Same source and id, another position: `Duplicate`, or the dead letter `id_conflict` if both
  ///   have a digest and the digests differ.
  /// - A record that the store refuses for its own content: `DeadLetter`.
  List<Fate> write(List<StoredRecord> batch);

  /// The records among `refs` that are stored.
  Map<RecordRef, StoredRecord> find(Collection<RecordRef> refs);

  /// Up to `limit` selected records that come after `after`. A page of large records may be
  /// shorter; only a null [Page#next] means the end.
  ///
  /// @throws weir.fault.Problem `query_too_slow`
  Page page(Selection selection, Order order, @Nullable RecordKey after, int limit);

  /// A random name that the store got when it was first opened, so that a catalog can tell its own
  /// store from another.
  String identity();

  /// Returns if the store answers.
  void check();

  @Override
  void close();
}
