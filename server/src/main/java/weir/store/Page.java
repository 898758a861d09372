package weir.store;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;

/// Some records, in order.
///
/// @param next what to pass as `after` for the following page; null if nothing follows
public record Page(List<StoredRecord> records, @Nullable RecordKey next) {
  /// A page ends early rather than hold more payload than this.
  public static final int MAX_BYTES = 8 << 20;
}
