package weir.format;

import java.util.OptionalDouble;
import weir.value.Bytes;

/// Reads a cell as a number, under a given decimal mark. The other mark then groups thousands.
final class NumberCell {
  /// The cell is no number. Every other result is a set of the flags below.
  static final int NONE = 0;

  static final int NUMBER = 1;
  static final int FRACTION = 2;

  /// Thousands are grouped by the other mark, so the other reading would give another value.
  static final int GROUPED = 4;

  static final int PLUS = 8;
  static final int MINUS = 16;

  /// The stores keep no more, so a longer run of digits is better off as text.
  private static final int MAX_DIGITS = 34;

  private static final int MAX_EXPONENT_DIGITS = 3;

  private NumberCell() {}

  static boolean isNumber(String cell) {
    var chars = cell.toCharArray();
    return (read(chars, 0, chars.length, '.') | read(chars, 0, chars.length, ',')) != NONE;
  }

  static int read(char[] chars, int start, int end, char decimal) {
    if (start == end) {
      return NONE;
    }
    int flags = NUMBER | (chars[start] == '+' ? PLUS : isMinus(chars[start]) ? MINUS : 0);
    int first = flags == NUMBER ? start : start + 1;
    int p = skipDigits(chars, first, end);
    int digits = p - first;
    if (digits > 1 && chars[first] == '0') {
      return NONE;
    }
    if (p < end && isGrouping(chars[p], decimal)) {
      if (digits == 0 || digits > 3 || chars[first] == '0') {
        return NONE;
      }
      char grouping = chars[p];
      int groups = 0;
      for (; p < end && chars[p] == grouping; p += 4, digits += 3, groups++) {
        if (skipDigits(chars, p + 1, end) != p + 4) {
          return NONE;
        }
      }
      if (grouping == '.' && groups == 3 && p == end) {
        return NONE; // It could be an IP address.
      }
      flags |= grouping == '.' || grouping == ',' ? GROUPED : 0;
    }
    if (p < end && chars[p] == decimal) {
      int after = skipDigits(chars, p + 1, end);
      if (after == p + 1) {
        return NONE;
      }
      digits += after - p - 1;
      flags |= FRACTION;
      p = after;
    }
    return digits > 0 && digits <= MAX_DIGITS && (p == end || isExponent(chars, p, end))
        ? flags
        : NONE;
  }

  /// Spells a cell that [#read] took for a number as JSON. Returns the position after it in `out`.
  static int write(char[] chars, int start, int end, char decimal, byte[] out, int at) {
    for (int p = chars[start] == '+' ? start + 1 : start; p < end; p++) {
      char c = chars[p];
      if (c == decimal) {
        if (p == start || !isDigit(chars[p - 1])) {
          out[at++] = '0';
        }
        out[at++] = '.';
      } else if (isDigit(c) || !isGrouping(c, decimal)) {
        out[at++] = (byte) (isMinus(c) ? '-' : c);
      }
    }
    return at;
  }

  /// The nearest double, if the cell is a number.
  static OptionalDouble value(CsvRow row, int cell, char decimal) {
    int start = row.start(cell);
    int end = row.end(cell);
    if (read(row.chars(), start, end, decimal) == NONE) {
      return OptionalDouble.empty();
    }
    var json = new byte[end - start + 1];
    int length = write(row.chars(), start, end, decimal, json, 0);
    return OptionalDouble.of(Double.parseDouble(new Bytes(json, 0, length).toString()));
  }

  private static boolean isExponent(char[] chars, int p, int end) {
    if ((chars[p] != 'e' && chars[p] != 'E') || p + 1 == end) {
      return false;
    }
    int first = chars[p + 1] == '+' || isMinus(chars[p + 1]) ? p + 2 : p + 1;
    return first < end
        && end - first <= MAX_EXPONENT_DIGITS
        && skipDigits(chars, first, end) == end;
  }

  /// A plain space is not among these, or telephone numbers would count.
  private static boolean isGrouping(char c, char decimal) {
    return c == (decimal == '.' ? ',' : '.')
        || c == '\u00a0'
        || c == '\u202f'
        || c == '\''
        || c == '’';
  }

  private static boolean isMinus(char c) {
    return c == '-' || c == '−';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static int skipDigits(char[] chars, int p, int end) {
    while (p < end && isDigit(chars[p])) {
      p++;
    }
    return p;
  }
}
