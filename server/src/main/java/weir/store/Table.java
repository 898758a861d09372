package weir.store;

import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;
import weir.where.FieldPath;

/// What a database must do for [TableStore]: keep records ordered by source, time and id. Every
/// change is durable when its method returns.
public interface Table {
  /// A record with what leads to it.
  record Row(StoredRecord record, IdKind kind, Set<Term> terms) {
    static List<Row> all(List<StoredRecord> records, IndexState indexes) {
      var terms = indexes.terms();
      return records.stream()
          .map(record -> new Row(record, IdKind.of(record), terms.apply(record)))
          .toList();
    }
  }

  /// Inserts each row whose key and foreign id are both free.
  ///
  /// @return the positions of the rows that may not have been inserted, or lack their terms
  BitSet insert(List<Row> rows);

  /// The records that have these keys.
  List<StoredRecord> get(Collection<RecordKey> keys);

  /// The records that the index of foreign ids holds under this kind.
  List<StoredRecord> getForeign(IdKind kind, Collection<RecordRef> refs);

  /// The [IdKind#LOOKALIKE] records with ids from `firstId` to `lastId`.
  List<RecordRef> lookalikes(String firstId, String lastId);

  /// Offers at least the first `limit` records of all the ranges together, and at most `limit` of
  /// each. A range's records come in order. Once one is refused, no later one is wanted.
  void read(
      List<Range> ranges, Order order, int limit, Duration timeout, Predicate<StoredRecord> taker);

  /// Where the range stands after `count` records, its filter aside; its end if it has no more.
  Range.Edge edgeAfter(Range range, int count);

  long count(List<Range> ranges, Duration timeout);

  /// Adds the ranges' records to `totals`, timed by the field `clock` or else by `ingestedAt`.
  void total(List<Range> ranges, @Nullable FieldPath clock, Totals totals, Duration timeout);

  /// Takes rows of one source.
  void delete(List<Row> rows);

  /// Clears what deleted records have left behind, as far as the database allows.
  void scrub();

  /// The source after `source`, or the first, in an order of the table's own.
  @Nullable String sourceAfter(@Nullable String source);

  /// Files stored records under their terms, beside those that they have.
  void addTerms(List<Row> rows);

  /// Empty in a new store.
  String indexState();

  /// Does nothing unless the state is still `expected`. Terms of other `fields` may be dropped in
  /// the same step.
  void replaceIndexState(String expected, String state, Set<Long> fields);
}
