package weir.format;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import weir.value.Bytes;
import weir.value.Json;

/// Writes CSV rows as JSON objects, straight from the cells' characters.
final class RowWriter {
  /// The longest that one character gets in JSON, as an escape.
  private static final int BYTES_PER_CHARACTER = 6;

  private static final byte[] NULL = Bytes.utf8("null").array();
  private static final byte[] TRUE = Bytes.utf8("true").array();
  private static final byte[] FALSE = Bytes.utf8("false").array();

  private final byte[][] labels;
  private final ColumnType[] types;
  private final boolean emptyIsNull;
  private final int overhead;
  private byte[] out = new byte[0];

  RowWriter(List<String> names, List<ColumnType> types, boolean emptyIsNull) {
    this.labels = names.stream().map(RowWriter::label).toArray(byte[][]::new);
    this.types = types.toArray(ColumnType[]::new);
    this.emptyIsNull = emptyIsNull;
    overhead = Arrays.stream(labels).mapToInt(label -> label.length + NULL.length).sum() + 1;
  }

  /// No row with this many characters comes out longer.
  int mostBytes(int characters) {
    return overhead + characters * BYTES_PER_CHARACTER;
  }

  /// The result is good until the next call.
  Bytes write(CsvRow row) {
    if (out.length < mostBytes(row.length())) {
      out = new byte[mostBytes(row.length() + row.length() / 2)];
    }
    int at = 0;
    for (int cell = 0; cell < labels.length; cell++) {
      if (labels[cell].length > 0) {
        at = writeCell(row, cell, put(labels[cell], at));
      }
    }
    out[0] = '{'; // In place of the first label's comma.
    out[at++] = '}';
    return new Bytes(out, 0, at);
  }

  private static byte[] label(String name) {
    return name.isEmpty() ? new byte[0] : Bytes.utf8("," + Json.write(name) + ":").array();
  }

  private int writeCell(CsvRow row, int cell, int at) {
    var chars = row.chars();
    int start = row.start(cell);
    int end = row.end(cell);
    if (start == end && emptyIsNull) {
      return put(NULL, at);
    }
    return switch (types[cell]) {
      case TEXT -> writeText(chars, start, end, at);
      case BOOLEAN -> put(end - start == TRUE.length ? TRUE : FALSE, at);
      case POINT_NUMBER -> NumberCell.write(chars, start, end, '.', out, at);
      case COMMA_NUMBER -> NumberCell.write(chars, start, end, ',', out, at);
    };
  }

  private int writeText(char[] chars, int start, int end, int at) {
    out[at++] = '"';
    for (int p = start; p < end; p++) {
      char c = chars[p];
      if (c >= 0x80) {
        int from = p;
        while (p + 1 < end && chars[p + 1] >= 0x80) {
          p++;
        }
        at = put(Bytes.utf8(new String(chars, from, p + 1 - from)).array(), at);
      } else if (c >= ' ' && c != '"' && c != '\\') {
        out[at++] = (byte) c;
      } else {
        at = writeEscape(c, at);
      }
    }
    out[at++] = '"';
    return at;
  }

  private int writeEscape(char c, int at) {
    out[at++] = '\\';
    int known = "\"\\\n\r\t".indexOf(c);
    if (known < 0) {
      return put(Bytes.utf8("u" + HexFormat.of().toHexDigits(c)).array(), at);
    }
    out[at] = (byte) "\"\\nrt".charAt(known);
    return at + 1;
  }

  private int put(byte[] bytes, int at) {
    System.arraycopy(bytes, 0, out, at, bytes.length);
    return at + bytes.length;
  }
}
