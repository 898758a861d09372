package weir.format;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.Limits;
import weir.value.Bytes;

/// Steps through the records of UTF-8 JSON: one value, an array of them, or one a line.
///
/// If the text starts with an array, the items of every outermost array are records, which also
/// reads pages that were saved one after the other. Otherwise an array is a record like any value.
final class JsonRecords {
  private static final int WINDOW_BYTES = 8 * Limits.RECORD_BYTES;

  private final JsonScanner scanner;
  private final byte[] window;
  private @Nullable InputStream unread;
  private int position;
  private Lines.Mark start;
  private boolean started;
  private boolean opensArrays;
  private boolean inArray;

  JsonRecords(Bytes json, long firstLine) {
    scanner = new JsonScanner(json, firstLine);
    window = json.array();
    position = json.offset();
    start = scanner.lines().mark(position);
  }

  /// Reads a stream of any length. A record's bytes are then good only until the next one is read.
  JsonRecords(InputStream utf8) {
    this(new Bytes(new byte[WINDOW_BYTES], 0, 0), 1);
    unread = utf8;
  }

  /// Reads one line of a longer text, treating arrays as `whole` does.
  JsonRecords(Bytes line, long number, JsonRecords whole) {
    this(line, number);
    started = true;
    opensArrays = whole.opensArrays;
  }

  JsonScanner scanner() {
    return scanner;
  }

  /// Whether there was anything but blank space so far.
  boolean started() {
    return started;
  }

  /// Moves to the first byte of the next record, or returns false at the end.
  boolean advance() throws IOException {
    int c = nextByte();
    if (inArray && c == ',') {
      position++;
      nextByte();
      return markStart();
    }
    if (inArray) {
      if (c != ']') {
        throw scanner.expected(position, "a comma or ]");
      }
      inArray = false;
      position++;
      c = nextByte();
    }
    if (!started && c != JsonScanner.END) {
      started = true;
      opensArrays = c == '[';
    }
    while (opensArrays && c == '[') {
      position++;
      if (nextByte() != ']') {
        inArray = true;
        return markStart();
      }
      position++;
      c = nextByte();
    }
    if (c == ',') {
      throw scanner.expected(position, "the next record (commas between records need [ ] around)");
    }
    return c != JsonScanner.END && markStart();
  }

  int position() {
    return position;
  }

  /// Checks the syntax of the record that [#advance] moved to, and returns its text.
  Bytes read() {
    try {
      return endAt(scanner.skipValue(position));
    } catch (Problem fault) {
      throw explain(fault);
    }
  }

  /// Ends the current record before `end`, for a caller that scanned it itself.
  Bytes endAt(int end) {
    int first = scanner.at(position);
    if (!inArray && first != '{' && first != '[') {
      // Or the date 2024-01-01 would pass for a row of numbers.
      int p = end;
      while (scanner.at(p) == ' ' || scanner.at(p) == '\t') {
        p++;
      }
      if (scanner.at(p) != '\n' && scanner.at(p) != '\r' && scanner.at(p) != JsonScanner.END) {
        throw scanner.expected(position, "a JSON object");
      }
    }
    var text = scanner.slice(position, end);
    position = end;
    return text;
  }

  /// The fault of a payload that is well-formed but past a limit, if it is.
  @Nullable Problem pastLimit(Bytes payload, int depth) {
    if (payload.length() > Limits.RECORD_BYTES) {
      return Refusals.tooLarge(start.line(), startColumn());
    }
    return depth > Limits.NESTING ? Refusals.tooDeep(start.line(), startColumn()) : null;
  }

  /// A refusal of the current record as a whole.
  Problem refusal(String code, String detail) {
    return Refusals.at(start.line(), startColumn(), code, detail);
  }

  /// The true cause of a syntax error in the current record, which the scanner may see late.
  Problem explain(Problem fault) {
    // Such a record may have no other fault than that it runs past the window.
    if (unread != null && scanner.stoppedAt() - position > Limits.RECORD_BYTES) {
      return Refusals.tooLarge(start.line(), startColumn());
    }
    if (inArray || scanner.lines().line() == start.line()) {
      return fault;
    }
    int lineEnd = position;
    while (window[lineEnd] != '\n' && window[lineEnd] != '\r') {
      lineEnd++;
    }
    int next = lineEnd;
    while (scanner.at(next) == '\n' || scanner.at(next) == '\r') {
      next++;
    }
    if (scanner.at(next) != '{' && scanner.at(next) != JsonScanner.END) {
      return fault;
    }
    long column = startColumn() + new Lines(window, position, 1).column(lineEnd) - 1;
    return Refusals.at(
        start.line(), column, JsonFaults.CODE, "the line ends in the middle of a record.");
  }

  private long startColumn() {
    return scanner.lines().column(start);
  }

  private boolean markStart() {
    start = scanner.lines().mark(position);
    return true;
  }

  /// Skips blank space, and leaves more than a record's worth of the stream in the window.
  private int nextByte() throws IOException {
    position = scanner.skipBlank(position);
    while (unread != null && scanner.limit() - position < 2 * Limits.RECORD_BYTES) {
      int kept = scanner.limit() - position;
      scanner.lines().slide(position);
      System.arraycopy(window, position, window, 0, kept);
      scanner.limit(kept + unread.readNBytes(window, kept, window.length - kept));
      if (scanner.limit() < window.length) {
        unread = null;
      }
      position = scanner.skipBlank(0);
    }
    return scanner.at(position);
  }
}
