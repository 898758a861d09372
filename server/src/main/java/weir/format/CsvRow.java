package weir.format;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.record.Limits;

/// The row that was read last. Its cells lie in one array that every row reuses, so reading makes
/// no strings.
final class CsvRow extends AbstractBaseCsvCallbackHandler<CsvRow> {
  /// No row longer than this could be kept, not even as a dead letter.
  static final int MAX_CHARACTERS = 2 * Limits.INVALID_LINE_BYTES;

  /// Each takes at least six bytes as JSON, so no wider row could be a record.
  private static final int MOST_COLUMNS = Limits.RECORD_BYTES / 6;

  private final long linesSkipped;
  private final boolean trims;
  private char[] chars = new char[1024];
  private int[] ends = new int[32];
  private int size;
  private boolean blank;
  private boolean hasSpaceBeforeQuote;

  /// With `trims`, the space around a cell that has no quotes is left out.
  CsvRow(long linesSkipped, boolean trims) {
    this.linesSkipped = linesSkipped;
    this.trims = trims;
  }

  long line() {
    return linesSkipped + getStartingLineNumber();
  }

  int size() {
    return size;
  }

  /// Whether no cell holds more than space.
  boolean isBlank() {
    return blank;
  }

  /// Whether any row so far was written like `a, "b"`.
  boolean hasSpaceBeforeQuote() {
    return hasSpaceBeforeQuote;
  }

  char[] chars() {
    return chars;
  }

  int start(int cell) {
    return ends[cell];
  }

  int end(int cell) {
    return ends[cell + 1];
  }

  /// The number of characters in all cells.
  int length() {
    return ends[size];
  }

  boolean isEmpty(int cell) {
    return start(cell) == end(cell);
  }

  String text(int cell) {
    return new String(chars, start(cell), end(cell) - start(cell));
  }

  List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  @Override
  protected void handleBegin(long line) {
    size = 0;
    blank = true;
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    int from = offset;
    int to = offset + length;
    while (from < to && isSpace(buffer[from])) {
      from++;
    }
    blank &= from == to;
    hasSpaceBeforeQuote |= !quoted && from > offset && from < to && buffer[from] == '"';
    if (trims && !quoted) {
      while (to > from && isSpace(buffer[to - 1])) {
        to--;
      }
    } else {
      from = offset;
    }
    append(buffer, from, to - from);
  }

  @Override
  protected CsvRow buildRecord() {
    return this;
  }

  private void append(char[] buffer, int offset, int length) {
    int end = length() + length;
    if (end > MAX_CHARACTERS || size == MOST_COLUMNS) {
      throw Refusals.tooLarge(line(), 1);
    }
    if (end > chars.length) {
      chars = Arrays.copyOf(chars, end * 2);
    }
    if (size + 1 == ends.length) {
      ends = Arrays.copyOf(ends, ends.length * 2);
    }
    System.arraycopy(buffer, offset, chars, length(), length);
    ends[++size] = end;
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t';
  }
}
