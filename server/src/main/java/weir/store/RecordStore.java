package weir.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.StoredRecord;

/// Keeps cleaned records. Blocks; safe to share between threads. Every method throws
/// [weir.fault.Outage] if the store is away, full or read-only, and is then safe to repeat.
///
/// [#page], [#count] and [#aggregate] are cut off with the [weir.fault.Problem] `query_too_slow`.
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
  Page page(Selection selection, Order order, @Nullable RecordKey after, int limit);

  /// Every selected record: source by source, each oldest first. It reads a little at a time, one
  /// chunk ahead, and holds no lock in between, so the caller may take as long as it likes, or walk
  /// away.
  Iterable<StoredRecord> scan(Selection selection);

  /// As [#scan], read by read. A chunk is of one source, and is not read until it is asked for.
  Iterable<List<StoredRecord>> chunks(Selection selection);

  long count(Selection selection);

  /// Computes metrics over the selected records.
  ///
  /// @throws weir.fault.Problem `too_many_rows`, `sum_out_of_range`
  Aggregation.Result aggregate(Selection selection, Aggregation aggregation);

  /// Deletes one chunk of records of one source, as far as they are still there.
  void delete(List<StoredRecord> records);

  /// Clears what deleted records have left behind, as far as the database allows.
  void scrub();

  /// Makes `indexes` the only ones, and returns once they cover the stored records. That can take
  /// long; reads and writes go on and stay right. Any number of nodes may call this, and repeat it.
  /// A call with an older version than the store has seen changes nothing.
  void declareIndexes(long pipelineVersion, Set<FieldIndex> indexes);

  /// A random name that the store got when it was first opened, so that a catalog can tell its own
  /// store from another.
  String identity();

  /// Returns if the store answers.
  void check();

  @Override
  void close();
}
