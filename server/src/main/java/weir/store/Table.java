package weir.store;

import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import weir.record.StoredRecord;

/// The few things that a database must do for [TableStore]: keep records ordered by source, time
/// and id. Every change is durable when its method returns.
public interface Table {
  /// A record on its way in.
  record Row(StoredRecord record, IdKind kind) {}

  /// Inserts each row whose key and foreign id are both free.
  ///
  /// @return the positions of the rows that may not have been inserted
  BitSet insert(List<Row> rows);

  /// The records that have these keys.
  List<StoredRecord> get(Collection<RecordKey> keys);

  /// The records that the index of foreign ids holds under this kind.
  List<StoredRecord> getForeign(IdKind kind, Collection<RecordRef> refs);

  /// The [IdKind#LOOKALIKE] records with ids from `firstId` to `lastId`.
  List<RecordRef> lookalikes(String firstId, String lastId);

  /// Offers the first `limit` records of each range, in order, and may leave a range once one of
  /// its records is refused.
  void read(
      List<Range> ranges, Order order, int limit, Duration timeout, Predicate<StoredRecord> taker);
}
