package weir.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.BiConsumer;
import weir.fault.Problem;
import weir.value.Bytes;

/// Finds where a JSON value ends, and checks on the way that it is strict JSON in strict UTF-8.
///
/// It decodes nothing, so a payload can be passed on as a slice. A general parser will not do: it
/// spends its time on the names, and lets overlong UTF-8 through in the strings that it skips.
/// Positions are indexes into the array.
final class JsonScanner {
  static final int END = -1;

  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final byte[] bytes;
  private final Lines lines;
  private int limit;
  private boolean[] inObject = new boolean[16];
  private int deepest;
  private int stoppedAt;

  JsonScanner(Bytes json, long firstLine) {
    bytes = json.array();
    limit = json.offset() + json.length();
    lines = new Lines(bytes, json.offset(), firstLine);
  }

  /// The byte at `p`, or [#END].
  int at(int p) {
    return p < limit ? bytes[p] & 0xff : END;
  }

  Bytes slice(int start, int end) {
    return new Bytes(bytes, start, end - start);
  }

  Lines lines() {
    return lines;
  }

  int limit() {
    return limit;
  }

  void limit(int limit) {
    this.limit = limit;
  }

  /// How many levels the last value had.
  int depth() {
    return deepest;
  }

  int skipBlank(int p) {
    return p < limit && bytes[p] > ' ' ? p : skipSomeBlank(p);
  }

  private int skipSomeBlank(int p) {
    for (; p < limit; p++) {
      byte c = bytes[p];
      if (c == '\n' || c == '\r') {
        lines.breakAt(p);
      } else if (c != ' ' && c != '\t') {
        break;
      }
    }
    return p;
  }

  /// Returns the position after the value that starts at `p`.
  int skipValue(int p) {
    int depth = 0;
    deepest = 0;
    while (true) {
      int c = at(p);
      if (c == '{' || c == '[') {
        boolean object = c == '{';
        enter(++depth, object);
        p = skipBlank(p + 1);
        if (at(p) != (object ? '}' : ']')) {
          p = object ? skipColon(skipName(p)) : p;
          continue;
        }
      } else {
        p = c == '"' ? skipString(p) : skipWordOrNumber(p, c);
      }
      for (; depth > 0; depth--, p++) {
        p = skipBlank(p);
        c = at(p);
        if (c == ',') {
          break;
        }
        if (c != (inObject[depth] ? '}' : ']')) {
          throw expected(p, inObject[depth] ? "a comma or }" : "a comma or ]");
        }
      }
      if (depth == 0) {
        return p;
      }
      p = skipBlank(p + 1);
      p = inObject[depth] ? skipColon(skipName(p)) : p;
    }
  }

  /// Like [#skipValue] for the object at `brace`, but shows each quoted name and its value.
  int forEachMember(int brace, BiConsumer<Bytes, Bytes> visitor) {
    int p = skipBlank(brace + 1);
    if (at(p) == '}') {
      return p + 1;
    }
    while (true) {
      int nameEnd = skipName(p);
      int valueStart = skipColon(nameEnd);
      int valueEnd = skipValue(valueStart);
      visitor.accept(slice(p, nameEnd), slice(valueStart, valueEnd));
      p = skipBlank(valueEnd);
      if (at(p) == '}') {
        return p + 1;
      }
      if (at(p) != ',') {
        throw expected(p, "a comma or }");
      }
      p = skipBlank(p + 1);
    }
  }

  /// Where the last fault was found.
  int stoppedAt() {
    return stoppedAt;
  }

  Problem expected(int p, String wanted) {
    stoppedAt = p;
    return JsonFaults.expected(wanted, slice(p, limit), lines.line(), lines.column(p));
  }

  private void enter(int depth, boolean object) {
    if (depth == inObject.length) {
      inObject = Arrays.copyOf(inObject, depth * 2);
    }
    inObject[depth] = object;
    deepest = Math.max(deepest, depth);
  }

  private int skipName(int p) {
    if (at(p) != '"') {
      throw expected(p, JsonFaults.NAME);
    }
    return skipString(p);
  }

  /// Returns the position of the value that follows the name which ends before `p`.
  private int skipColon(int p) {
    p = skipBlank(p);
    if (at(p) != ':') {
      throw expected(p, "a colon");
    }
    return skipBlank(p + 1);
  }

  private int skipString(int p) {
    p++;
    while (true) {
      p = skipPlainText(p);
      int c = at(p);
      if (c == '"') {
        return p + 1;
      }
      if (c < ' ') {
        throw expected(p, JsonFaults.CLOSING_QUOTE);
      }
      p = c == '\\' ? skipEscape(p + 1) : c < 0x80 ? p + 1 : skipMultibyte(p, c);
    }
  }

  /// Moves, eight bytes at a time, towards the next quote, backslash, control or non-ASCII byte.
  private int skipPlainText(int p) {
    for (; p <= limit - Long.BYTES; p += Long.BYTES) {
      long word = (long) EIGHT_BYTES.get(bytes, p);
      // A subtraction sets a byte's top bit where it borrows. Only bytes after a true hit can err.
      long quotes = (word ^ ('"' * EACH_BYTE)) - EACH_BYTE;
      long backslashes = (word ^ ('\\' * EACH_BYTE)) - EACH_BYTE;
      long controls = word - ' ' * EACH_BYTE;
      long hits = (quotes | backslashes | controls | word) & (EACH_BYTE << 7);
      if (hits != 0) {
        return p + (Long.numberOfTrailingZeros(hits) >>> 3);
      }
    }
    return p;
  }

  private int skipEscape(int p) {
    return switch (at(p)) {
      case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> p + 1;
      case 'u' -> {
        for (int i = p + 1; i <= p + 4; i++) {
          if (Character.digit(at(i), 16) < 0) {
            throw expected(i, "four hexadecimal digits after \\u");
          }
        }
        yield p + 5;
      }
      default -> throw expected(p, "an escape after the backslash (write \\\\ for a backslash)");
    };
  }

  /// The range of the second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
  private int skipMultibyte(int p, int first) {
    int length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    int lowest = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    int highest = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    boolean valid = first >= 0xc2 && first <= 0xf4 && at(p + 1) >= lowest && at(p + 1) <= highest;
    for (int i = 2; i < length; i++) {
      valid &= (at(p + i) & 0xc0) == 0x80;
    }
    if (!valid) {
      stoppedAt = p;
      throw Text.undecodable(UTF_8, lines.line(), lines.column(p));
    }
    return p + length;
  }

  private int skipWordOrNumber(int p, int first) {
    return switch (first) {
      case 't' -> skipWord(p, "true");
      case 'f' -> skipWord(p, "false");
      case 'n' -> skipWord(p, "null");
      case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> skipNumber(p);
      default -> throw expected(p, JsonFaults.VALUE);
    };
  }

  private int skipWord(int p, String word) {
    for (int i = 1; i < word.length(); i++) {
      if (at(p + i) != word.charAt(i)) {
        throw expected(p, JsonFaults.VALUE);
      }
    }
    return p + word.length();
  }

  private int skipNumber(int p) {
    int first = at(p) == '-' ? p + 1 : p;
    p = skipDigits(first);
    if (bytes[first] == '0' && p > first + 1) {
      throw expected(first, "a number without leading zeros, or text in double quotes");
    }
    if (at(p) == '.') {
      p = skipDigits(p + 1);
    }
    if (at(p) == 'e' || at(p) == 'E') {
      p = skipDigits(at(p + 1) == '+' || at(p + 1) == '-' ? p + 2 : p + 1);
    }
    return p;
  }

  private int skipDigits(int first) {
    int p = first;
    while (p < limit && bytes[p] >= '0' && bytes[p] <= '9') {
      p++;
    }
    if (p == first) {
      throw expected(p, "a digit");
    }
    return p;
  }
}
