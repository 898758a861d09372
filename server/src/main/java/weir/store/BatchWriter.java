package weir.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.record.Fate;
import weir.record.RecordIds;
import weir.record.StoredRecord;
import weir.store.Table.Row;

/// Stores each id once. It inserts first, and reads records only to explain a clash.
final class BatchWriter {
  /// At its worst, JSON of this size still fits one of MongoDB's documents.
  private static final int MAX_PAYLOAD_BYTES = 2 << 20;

  private static final Fate TOO_LARGE =
      new Fate.DeadLetter("record_too_large", null, null, "The cleaned payload is over 2 MiB.");

  private final Table table;
  private final Indexer indexer;

  BatchWriter(Table table, Indexer indexer) {
    this.indexer = indexer;
    this.table = table;
  }

  List<Fate> write(List<StoredRecord> batch) {
    var indexes = indexer.lastSeen();
    var rows = Row.all(batch, indexes);
    var fates = new Fate[rows.size()];
    Arrays.fill(fates, Fate.STORED);

    var doubtful = new ArrayList<Integer>();
    var fresh = new ArrayList<Row>(rows.size());
    var places = new int[rows.size()];
    var taken = takenAmongLookalikes(rows);
    for (int i = 0; i < rows.size(); i++) {
      var row = rows.get(i);
      if (row.record().payload().length() > MAX_PAYLOAD_BYTES) {
        fates[i] = TOO_LARGE;
      } else if (!taken.isEmpty()
          && Boolean.TRUE.equals(taken.replace(RecordRef.of(row.record()), true))) {
        doubtful.add(i);
      } else {
        places[fresh.size()] = i;
        fresh.add(row);
      }
    }
    table.insert(fresh).stream().forEach(clash -> doubtful.add(places[clash]));

    var held = find(doubtful.stream().map(i -> RecordRef.of(rows.get(i).record())).toList());
    for (int i : doubtful) {
      var record = rows.get(i).record();
      var first = held.get(RecordRef.of(record));
      if (first == null) {
        throw new Outage(Dependency.STORE, "a record was deleted while its copy arrived", null);
      }
      fates[i] = fate(record, first);
    }

    var now = indexer.current();
    indexer.file(now, List.copyOf(held.values()));
    if (!indexes.declared().containsAll(now.declared())) {
      var stored = IntStream.range(0, fates.length).filter(i -> fates[i].equals(Fate.STORED));
      indexer.file(now, stored.mapToObj(batch::get).toList());
    }
    return List.of(fates);
  }

  Map<RecordRef, StoredRecord> find(Collection<RecordRef> refs) {
    var found = new HashMap<RecordRef, StoredRecord>();
    var keys = new HashMap<RecordRef, RecordKey>();
    var foreign = new ArrayList<RecordRef>();
    for (var ref : refs) {
      RecordIds.hint(ref.recordId())
          .filter(hint -> hint.sourceHash() == RecordIds.hash(ref.source()))
          .ifPresentOrElse(
              hint -> keys.put(ref, new RecordKey(hint.ingestedAt(), ref.recordId(), ref.source())),
              () -> foreign.add(ref));
    }
    table.get(keys.values()).forEach(record -> found.put(RecordRef.of(record), record));
    keys.keySet().removeAll(found.keySet());
    table
        .getForeign(IdKind.LOOKALIKE, keys.keySet())
        .forEach(record -> found.put(RecordRef.of(record), record));
    table
        .getForeign(IdKind.FOREIGN, foreign)
        .forEach(record -> found.put(RecordRef.of(record), record));
    return found;
  }

  /// A lookalike and the record that it copies have different keys, so no unique index keeps them
  /// apart. Says of each id that this could concern whether it is stored; nearly always none is.
  private Map<RecordRef, Boolean> takenAmongLookalikes(List<Row> rows) {
    var taken = new HashMap<RecordRef, Boolean>();
    String firstId = null;
    String lastId = null;
    for (var row : rows) {
      var id = row.record().recordId();
      if (row.kind() == IdKind.LOOKALIKE) {
        taken.put(RecordRef.of(row.record()), false);
      } else if (row.kind() == IdKind.OWN) {
        firstId = firstId == null || id.compareTo(firstId) < 0 ? id : firstId;
        lastId = lastId == null || id.compareTo(lastId) > 0 ? id : lastId;
      }
    }
    find(taken.keySet()).keySet().forEach(ref -> taken.put(ref, true));
    if (firstId != null && lastId != null) {
      table.lookalikes(firstId, lastId).forEach(ref -> taken.put(ref, true));
    }
    return taken;
  }

  private static Fate fate(StoredRecord record, StoredRecord first) {
    if (record.position().equals(first.position())) {
      return Fate.STORED;
    }
    if (record.digest() == 0 || first.digest() == 0 || record.digest() == first.digest()) {
      return Fate.DUPLICATE;
    }
    return new Fate.DeadLetter(
        "id_conflict",
        null,
        "recordId",
        "This source already has a record with this id and another payload. Give it a new id.");
  }
}
