package weir.store;

import weir.record.RecordIds;
import weir.record.StoredRecord;

/// How a record is found by its id.
public enum IdKind {
  /// The id leads to the record's key.
  OWN(0),
  /// Only the index of foreign ids leads to the record.
  FOREIGN(1),
  /// A foreign id that leads to a key in its source, but not to its own. It may be a copy of a
  /// record that Weir named, sent again with another time.
  LOOKALIKE(2);

  private final int code;

  IdKind(int code) {
    this.code = code;
  }

  /// The number that stands for this kind in a store.
  public int code() {
    return code;
  }

  static IdKind of(StoredRecord record) {
    var hint = RecordIds.hint(record.recordId()).orElse(null);
    if (hint == null || hint.sourceHash() != RecordIds.hash(record.source())) {
      return FOREIGN;
    }
    return hint.ingestedAt().equals(record.ingestedAt()) ? OWN : LOOKALIKE;
  }
}
