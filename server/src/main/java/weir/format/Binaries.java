package weir.format;

import weir.fault.Problem;
import weir.value.Bytes;

/// Names the kinds of file that people send by mistake, which would otherwise be called bad text.
final class Binaries {
  private Binaries() {}

  static void refuse(Bytes head) {
    if (Gzip.isAtStartOf(head)) {
      throw unsupported("This is gzip data. Send it with the header Content-Encoding: gzip.");
    }
    if (head.length() < Integer.BYTES) {
      return;
    }
    switch (head.asBuffer().getInt()) {
      case 0x504b0304, 0xd0cf11e0 ->
          throw unsupported(
              "This is a spreadsheet or a zip archive. Save the sheet as CSV, or unpack the archive.");
      case 0x50415231 -> throw unsupported("This is a Parquet file. Convert it to NDJSON or CSV.");
      default -> {}
    }
  }

  private static Problem unsupported(String detail) {
    return new Problem(400, "not_text", detail);
  }
}
