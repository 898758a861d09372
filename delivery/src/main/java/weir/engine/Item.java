package weir.engine;

import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// A record that is ready to go either way, since only the backlog will tell which.
///
/// @param bulkItem its element of a bulk body, or null if it has to travel alone
record Item<T>(Parcel<T> parcel, Request single, @Nullable Bytes bulkItem) {
  /// Roughly what the objects around a waiting record take.
  private static final long OVERHEAD_BYTES = 600;

  /// What it adds to a bulk body, comma included.
  int bulkBytes() {
    return bulkItem == null ? 0 : bulkItem.length() + 1;
  }

  /// The memory that it holds while it waits.
  long weight() {
    var document = parcel.document();
    return OVERHEAD_BYTES
        + document.array().length
        + single.url().toString().length()
        + ownBytes(single.body(), document)
        + ownBytes(bulkItem, document);
  }

  @SuppressWarnings("ReferenceEquality") // A shared array is counted once.
  private static int ownBytes(@Nullable Bytes part, Bytes document) {
    return part == null || part.array() == document.array() ? 0 : part.length();
  }
}
