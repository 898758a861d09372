package weir.deletion;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.catalog.Deletions;
import weir.catalog.Removals;
import weir.record.StoredRecord;
import weir.store.RecordRef;
import weir.store.RecordStore;
import weir.store.Selection;

/// Takes records out of the store and counts each exactly once, however many nodes are at it and
/// wherever they crash. Nobody waits for anybody: whoever meets an unfinished turn finishes it.
final class Remover {
  private final RecordStore store;
  private final Removals removals;

  Remover(RecordStore store, Removals removals) {
    this.store = store;
    this.removals = removals;
  }

  /// Takes a selection of one source, and a null `deletion` if the records have expired.
  void remove(Selection selection, Deletions.@Nullable Deletion deletion) {
    var source = Iterables.getOnlyElement(selection.sources()).name();
    var first = finishLast(source);
    var last = first;
    for (var chunk : store.chunks(selection)) {
      last = remove(chunk, last, deletion);
    }
    // Another node may have deleted some of the selection, and not yet retired the cached pages.
    last = finishLast(source);
    if (deletion != null || last.number() > first.number() || !first.pending().isEmpty()) {
      store.scrub();
    }
  }

  /// The chunk was read after `ended` had ended. So if the next turn is still free, nobody else can
  /// have taken any of its records.
  private Removals.Turn remove(
      List<StoredRecord> chunk, Removals.Turn ended, Deletions.@Nullable Deletion deletion) {
    var records = chunk;
    var last = ended;
    while (!records.isEmpty()) {
      var turn = removals.begin(last, records, deletion);
      if (turn.isPresent()) {
        store.delete(records);
        removals.end(turn.get());
        return turn.get();
      }
      last = finishLast(last.source());
      records = stillStored(last.source(), records.stream().map(Removals.Entry::of).toList());
    }
    return last;
  }

  /// Finishes the unfinished turns of all sources.
  void finishPending() {
    for (var source : removals.sourcesPending()) {
      finishLast(source);
      store.scrub();
    }
  }

  private Removals.Turn finishLast(String source) {
    var turn = removals.last(source);
    if (!turn.pending().isEmpty()) {
      store.delete(stillStored(source, turn.pending()));
      removals.end(turn);
    }
    return turn;
  }

  private List<StoredRecord> stillStored(String source, List<Removals.Entry> entries) {
    var wanted = Set.copyOf(entries);
    return store
        .find(entries.stream().map(entry -> new RecordRef(source, entry.recordId())).toList())
        .values()
        .stream()
        .filter(record -> wanted.contains(Removals.Entry.of(record)))
        .toList();
  }
}
