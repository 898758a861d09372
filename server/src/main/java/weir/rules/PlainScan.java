package weir.rules;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weir.record.Limits;
import weir.value.Bytes;
import weir.value.Numbers;

/// Reaches [Normaliser]'s result in one pass over well-formed JSON, if that takes no more than
/// leaving bytes out: white space, a fraction's trailing zeros and top-level nulls. In any doubt it
/// gives up, which is what `false` means in every method here.
final class PlainScan {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  // From 0.001 up to seven whole digits, a double is spelled without an exponent.
  private static final int PLAIN_WHOLE_DIGITS = 7;
  private static final int PLAIN_LEADING_ZEROS = 2;

  private static final int FEW_NAMES = 16;

  private final byte[] in;
  private final int end;
  private final Nulls nulls;
  private int at;

  /// The hashes of the names in the objects that are open.
  private int[] names = new int[FEW_NAMES];

  private int nameCount;

  /// Holds the result for the input before `copied`. Made when something is first left out.
  private byte @Nullable [] out;

  private int written;
  private int copied;

  private PlainScan(Bytes json, Nulls nulls) {
    this.in = json.array();
    this.at = json.offset();
    this.copied = at;
    this.end = at + json.length();
    this.nulls = nulls;
  }

  /// The normal form, which is `json` itself if nothing has to change, or null on giving up.
  static @Nullable Bytes normalise(Bytes json, Nulls nulls) {
    if (json.length() > Normaliser.MAX_BYTES) {
      return null;
    }
    var scan = new PlainScan(json, nulls);
    if (scan.token() != '{' || !scan.object(1) || scan.token() != -1) {
      return null;
    }
    if (scan.out == null) {
      return json;
    }
    return new Bytes(scan.leaveOut(scan.end, scan.end), 0, scan.written);
  }

  private boolean value(int depth) {
    return switch (token()) {
      case '"' -> text();
      case '{' -> depth < Limits.NESTING && object(depth + 1);
      case '[' -> depth < Limits.NESTING && array(depth + 1);
      case 't', 'n' -> (at += "true".length()) < end;
      case 'f' -> (at += "false".length()) < end;
      default -> number();
    };
  }

  private boolean object(int depth) {
    at++;
    if (token() == '}') {
      at++;
      return depth > 1;
    }
    int firstName = nameCount;
    boolean anyKept = false;
    int fieldStart = position();
    while (true) {
      if (token() != '"' || !name() || token() != ':') {
        return false;
      }
      at++;
      boolean unwanted = depth == 1 && nulls != Nulls.KEEP && token() == 'n';
      if (!value(depth) || (unwanted && nulls == Nulls.REJECT)) {
        return false;
      }
      if (unwanted) {
        leaveOut(at, at);
        written = fieldStart;
      }
      anyKept |= !unwanted;
      int next = token();
      if (next != ',') {
        at++;
        return next == '}' && anyKept && closeNames(firstName);
      }
      fieldStart = position();
      if (!anyKept) {
        leaveOut(at, at + 1);
      }
      at++;
    }
  }

  private boolean array(int depth) {
    at++;
    if (token() == ']') {
      at++;
      return true;
    }
    while (value(depth)) {
      int next = token();
      at++;
      if (next != ',') {
        return next == ']';
      }
    }
    return false;
  }

  private boolean name() {
    int hash = 0;
    for (int i = at + 1; i < end; ) {
      byte b = in[i];
      if (b == '"') {
        if (nameCount == names.length) {
          names = Arrays.copyOf(names, nameCount * 4);
        }
        names[nameCount++] = hash;
        at = i + 1;
        return true;
      }
      int length = b == '\\' ? 0 : b >= ' ' ? 1 : characterLength(i);
      if (length == 0) {
        return false;
      }
      for (int stop = i + length; i < stop; i++) {
        hash = hash * 0x01000193 + in[i];
      }
    }
    return false;
  }

  /// Forgets an object's names, and says whether they surely all differ.
  private boolean closeNames(int first) {
    int count = nameCount;
    nameCount = first;
    boolean many = count - first > FEW_NAMES;
    if (many) {
      Arrays.sort(names, first, count);
    }
    for (int i = first + 1; i < count; i++) {
      for (int j = many ? i - 1 : first; j < i; j++) {
        if (names[i] == names[j]) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean text() {
    for (int i = skipOrdinary(at + 1); i < end; i = skipOrdinary(i)) {
      byte b = in[i];
      if (b == '"') {
        at = i + 1;
        return true;
      }
      if (b == '\\') {
        if (i + 1 == end || in[i + 1] == 'u') {
          return false;
        }
        if (in[i + 1] == '/') {
          leaveOut(i, i + 1);
        }
        i += 2;
      } else {
        int length = b >= ' ' ? 1 : characterLength(i);
        if (length == 0) {
          return false;
        }
        i += length;
      }
    }
    return false;
  }

  /// Passes ASCII other than quotes and backslashes, eight bytes at a time.
  private int skipOrdinary(int from) {
    int i = from;
    for (; i + Long.BYTES <= end; i += Long.BYTES) {
      long word = (long) WORDS.get(in, i);
      long quotes = (word ^ (ONES * '"')) - ONES;
      long backslashes = (word ^ (ONES * '\\')) - ONES;
      long found = (word | quotes | backslashes) & HIGH_BITS;
      if (found != 0) {
        return i + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    return i;
  }

  /// The length of the valid UTF-8 sequence of several bytes at `i`, or 0.
  private int characterLength(int i) {
    int lead = in[i] & 0xFF;
    int length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (length == 0 || i + length > end) {
      return 0;
    }
    int second = in[i + 1] & 0xFF;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean continued =
        (in[i + length - 1] & 0xC0) == 0x80 && (length < 4 || (in[i + 2] & 0xC0) == 0x80);
    return second >= lowest && second <= highest && continued ? length : 0;
  }

  private boolean number() {
    boolean negative = at < end && in[at] == '-';
    int first = negative ? at + 1 : at;
    int point = skipDigits(first);
    at = point < end && in[point] == '.' ? skipDigits(point + 1) : point;
    int whole = point - first;
    if (whole == 0 || at >= end || (in[at] | ' ') == 'e') {
      return false;
    }
    int last = at;
    while (last > point && (in[last - 1] == '0' || in[last - 1] == '.')) {
      last--;
    }
    if (last < at) {
      leaveOut(last, at);
    }
    boolean belowOne = in[first] == '0';
    if (last == point) {
      return whole <= Numbers.LONG_DIGITS
          ? !(negative && belowOne)
          : whole == Numbers.LONG_DIGITS + 1 && in[first] < '9';
    }
    int zeros = 0;
    while (belowOne && in[point + 1 + zeros] == '0') {
      zeros++;
    }
    return whole <= PLAIN_WHOLE_DIGITS
        && zeros <= PLAIN_LEADING_ZEROS
        && last - first - 1 <= Normaliser.MAX_DIGITS;
  }

  private int skipDigits(int from) {
    int i = from;
    while (i < end && in[i] >= '0' && in[i] <= '9') {
      i++;
    }
    return i;
  }

  /// The next byte that is not white space, or -1 at the end.
  private int token() {
    if (at < end && in[at] > ' ') {
      return in[at];
    }
    int from = at;
    while (at < end && (in[at] & 0xFF) <= ' ') {
      at++;
    }
    if (at > from) {
      leaveOut(from, at);
    }
    return at < end ? in[at] & 0xFF : -1;
  }

  /// Where the byte at `at` will stand in the result.
  private int position() {
    return written + at - copied;
  }

  private byte[] leaveOut(int from, int to) {
    if (out == null) {
      out = new byte[end - copied];
    }
    System.arraycopy(in, copied, out, written, from - copied);
    written += from - copied;
    copied = to;
    return out;
  }
}
