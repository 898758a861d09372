package weir.store;

import weir.record.StoredRecord;

/// Names one record. Ids are unique within a source.
public record RecordRef(String source, String recordId) {
  public static RecordRef of(StoredRecord record) {
    return new RecordRef(record.source(), record.recordId());
  }
}
