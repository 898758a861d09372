package weir.store;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import weir.record.StoredRecord;
import weir.store.Table.Row;

/// Keeps the shared index complete.
///
/// An index is first declared in the store, then built, then marked ready. A writer looks at the
/// declarations again after it has inserted. So either it sees the new index and files its own
/// records, or the build began after the insert and finds them.
final class Indexer {
  private final Table table;
  private volatile IndexState lastSeen = IndexState.NONE;

  Indexer(Table table) {
    this.table = table;
  }

  /// May be out of date.
  IndexState lastSeen() {
    return lastSeen;
  }

  IndexState current() {
    var state = IndexState.parse(table.indexState());
    lastSeen = state;
    return state;
  }

  /// Files stored records under their terms.
  void file(IndexState state, List<StoredRecord> records) {
    var rows = Row.all(records, state).stream().filter(row -> !row.terms().isEmpty()).toList();
    if (!rows.isEmpty()) {
      table.addTerms(rows);
    }
  }

  void declare(long pipelineVersion, Set<FieldIndex> indexes) {
    while (true) {
      var stored = table.indexState();
      var state = IndexState.parse(stored);
      if (state.pipelineVersion() > pipelineVersion) {
        return;
      }
      if (state.pipelineVersion() < pipelineVersion) {
        replace(stored, pipelineVersion, indexes, Sets.intersection(state.ready(), indexes));
      } else if (state.ready().equals(state.declared())) {
        return;
      } else if (build(state)) {
        replace(stored, pipelineVersion, state.declared(), state.declared());
      }
    }
  }

  private void replace(String stored, long version, Set<FieldIndex> all, Set<FieldIndex> ready) {
    table.replaceIndexState(
        stored,
        new IndexState(version, all, ready).toJson(),
        all.stream().map(index -> Term.hash(index.field())).collect(toSet()));
  }

  /// Gives up, with false, if another node changes the declarations or finishes first.
  private boolean build(IndexState state) {
    var missing = Sets.difference(state.declared(), state.ready());
    for (var source = table.sourceAfter(null); source != null; source = table.sourceAfter(source)) {
      if (!IndexState.fields(missing, source).isEmpty()) {
        for (var chunks = new Chunks(table, Range.whole(source), () -> true); chunks.hasNext(); ) {
          if (!current().equals(state)) {
            return false;
          }
          file(state, chunks.next());
        }
      }
    }
    return true;
  }
}
