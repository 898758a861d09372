package weir.record;

import weir.fault.Problem;

/// The stated limits on what goes in.
public final class Limits {
  public static final int RECORD_BYTES = 1 << 20;
  public static final int NESTING = 64;

  /// Counted after inflating.
  public static final int REQUEST_BYTES = 32 << 20;

  /// Each record costs memory of its own, however small it is.
  public static final int REQUEST_RECORDS = 500_000;

  /// As JSON, every row of a CSV request repeats the header's names.
  public static final int CSV_AS_JSON_BYTES = 3 * REQUEST_BYTES;

  /// How much of a malformed or oversized line its dead letter keeps.
  public static final int INVALID_LINE_BYTES = 2 << 20;

  /// For a reference table, which every node holds in memory.
  public static final int TABLE_BYTES = 8 << 20;

  public static final int NAME_CHARACTERS = 128;

  /// For a record's key, and for an id that another producer chose.
  public static final int KEY_CHARACTERS = 1024;

  private Limits() {}

  /// Refuses, with a 413, a reference table whose rows take too many bytes as JSON.
  public static void requireTableFits(long bytes) {
    if (bytes > TABLE_BYTES) {
      throw new Problem(
          413,
          "request_too_large",
          "A table is at most "
              + (TABLE_BYTES >> 20)
              + " MiB as JSON. Leave out columns that no step needs.");
    }
  }
}
