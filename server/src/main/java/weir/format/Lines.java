package weir.format;

/// Knows the line and column of a position in UTF-8 text, from the line breaks that it is told of.
final class Lines {
  private final byte[] bytes;
  private long line;
  private int afterReturn = -1;

  // Columns are counted on from the last one asked for, so that a long line is counted once.
  private int counted;
  private long columnAtCounted = 1;

  Lines(byte[] bytes, int start, long firstLine) {
    this.bytes = bytes;
    counted = start;
    line = firstLine;
  }

  void breakAt(int p) {
    if (bytes[p] == '\r') {
      afterReturn = p + 1;
      line++;
    } else if (p != afterReturn) {
      line++;
    }
    counted = p + 1;
    columnAtCounted = 1;
  }

  long line() {
    return line;
  }

  /// The column, in characters, of a position on the current line.
  long column(int p) {
    for (; counted < p; counted++) {
      columnAtCounted += startsCharacter(bytes[counted]) ? 1 : 0;
    }
    while (counted > p) {
      columnAtCounted -= startsCharacter(bytes[--counted]) ? 1 : 0;
    }
    return columnAtCounted;
  }

  /// To be called before the text from `p` on is moved to the start of the array.
  void slide(int p) {
    columnAtCounted = column(p);
    counted = 0;
    afterReturn -= p;
  }

  /// Remembers `p` without counting its column, which is seldom wanted.
  Mark mark(int p) {
    return new Mark(line, counted, columnAtCounted, p);
  }

  long column(Mark mark) {
    var then = new Lines(bytes, mark.counted, mark.line);
    then.columnAtCounted = mark.columnAtCounted;
    return line == mark.line ? column(mark.position) : then.column(mark.position);
  }

  private static boolean startsCharacter(byte b) {
    return (b & 0xc0) != 0x80;
  }

  record Mark(long line, int counted, long columnAtCounted, int position) {}
}
