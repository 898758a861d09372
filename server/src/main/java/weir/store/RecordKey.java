package weir.store;

import java.time.Instant;
import weir.record.StoredRecord;
import weir.where.Values;

/// A record's place in the order of all records: by time, then id, then source.
public record RecordKey(Instant ingestedAt, String recordId, String source)
    implements Comparable<RecordKey> {
  public static RecordKey of(StoredRecord record) {
    return new RecordKey(record.ingestedAt(), record.recordId(), record.source());
  }

  @Override
  public int compareTo(RecordKey other) {
    int order = ingestedAt.compareTo(other.ingestedAt);
    if (order == 0) {
      order = Values.compareText(recordId, other.recordId);
    }
    return order != 0 ? order : Values.compareText(source, other.source);
  }
}
