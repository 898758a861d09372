package weir.format;

import weir.fault.Problem;
import weir.record.Limits;
import weir.value.Excerpts;

/// The wording that the readers' refusals share.
final class Refusals {
  private static final int QUOTED_CHARACTERS = 60;

  private Refusals() {}

  static Problem at(long line, long column, String code, String detail) {
    return at(400, line, column, code, detail);
  }

  static Problem tooLarge(long line, long column) {
    return tooLarge(line, column, "Split it into smaller records.");
  }

  static Problem tooLarge(long line, long column, String cure) {
    return at(
        413,
        line,
        column,
        "record_too_large",
        "this record is over " + (Limits.RECORD_BYTES >> 20) + " MiB. " + cure);
  }

  static Problem tooDeep(long line, long column) {
    return at(
        413,
        line,
        column,
        "record_too_deep",
        "this record is nested more than " + Limits.NESTING + " levels deep. Flatten it.");
  }

  static Problem requestTooLarge(String excess) {
    return new Problem(
        413,
        "request_too_large",
        "The request "
            + excess
            + ". Send it in parts, or with `weir ingest`, which takes files of any size.");
  }

  static Problem empty() {
    return new Problem(400, "empty_body", "There is nothing to ingest: the input is empty.");
  }

  /// Users' text for a message: in quotes, and short.
  static String quote(String text) {
    return '"' + Excerpts.clip(text, QUOTED_CHARACTERS) + '"';
  }

  private static Problem at(int status, long line, long column, String code, String detail) {
    return new Problem(status, code, "Line " + line + ", column " + column + ": " + detail)
        .with("line", line)
        .with("column", column);
  }
}
