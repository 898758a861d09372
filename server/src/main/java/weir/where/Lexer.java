package weir.where;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.fault.Problem;
import weir.value.Bytes;
import weir.value.InexactValue;
import weir.value.Json;
import weir.value.Numbers;

/// Steps through the text of a condition or a field, and says where it goes wrong.
final class Lexer {
  static final Set<String> KEYWORDS = Set.of("and", "or", "in", "true", "false", "null");

  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

  private final String text;
  private final String code;
  private int at;

  Lexer(String text, String code) {
    this.text = text;
    this.code = code;
  }

  /// Passes over white space, and returns where the next token starts.
  int position() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  boolean atEnd() {
    return position() == text.length();
  }

  boolean sees(String symbol) {
    return text.startsWith(symbol, position());
  }

  boolean take(String symbol) {
    boolean there = WORD.matcher(symbol).matches() ? symbol.equals(peek(WORD)) : sees(symbol);
    if (there) {
      at += symbol.length();
    }
    return there;
  }

  void expect(String symbol) {
    if (!take(symbol)) {
      throw mistake("Expected " + symbol);
    }
  }

  boolean seesLiteral() {
    var word = peek(WORD);
    return word == null
        ? sees("\"") || sees("'") || peek(NUMBER) != null
        : word.equals("true") || word.equals("false") || word.equals("null");
  }

  @Nullable Object literal() {
    if (!seesLiteral()) {
      throw mistake("Expected a number, true, false, null, or text in quotes such as \"ok\"");
    }
    var digits = peek(NUMBER);
    if (digits != null) {
      return number(digits);
    }
    if (take("null")) {
      return null;
    }
    return take("true") ? (Object) true : take("false") ? (Object) false : string();
  }

  /// A plain name, or any name between backticks.
  String name() {
    if (sees("`")) {
      return quotedName();
    }
    var word = peek(WORD);
    if (word == null) {
      throw mistake("Expected a field. Put a name with spaces or signs between `backticks`");
    }
    at += word.length();
    return word;
  }

  /// As [#name], but a plain name is all that comes before the next dot.
  String looseName() {
    if (sees("`")) {
      return quotedName();
    }
    int start = position();
    int dot = text.indexOf('.', start);
    at = dot < 0 ? text.length() : dot;
    if (at == start) {
      throw mistake("Expected a field's name");
    }
    return checkedName(text.substring(start, at).strip(), start);
  }

  Problem mistake(String what) {
    return mistake(what, position());
  }

  Problem mistake(String what, int index) {
    int column = text.codePointCount(0, index) + 1;
    return new Problem(400, code, "At column " + column + ": " + what + ".").with("column", column);
  }

  private @Nullable String peek(Pattern pattern) {
    var matcher = pattern.matcher(text).region(position(), text.length());
    return matcher.lookingAt() ? matcher.group() : null;
  }

  private Number number(String digits) {
    try {
      var number = Numbers.parse(digits);
      if (number instanceof BigDecimal decimal && !fitsDecimal128(decimal)) {
        throw new InexactValue("is too long");
      }
      at += digits.length();
      return number;
    } catch (InexactValue _) {
      throw mistake("No record can hold this number: it has over 34 digits or is out of range");
    }
  }

  private static boolean fitsDecimal128(BigDecimal value) {
    return value.precision() <= 34
        && value.scale() <= 6176
        && (long) value.precision() - value.scale() <= 6145;
  }

  /// Text in either kind of quotes, with JSON's escapes.
  private String string() {
    int start = position();
    char quote = text.charAt(at++);
    var json = new StringBuilder("\"");
    for (; at < text.length() && text.charAt(at) != quote; at++) {
      char c = text.charAt(at);
      if (c == '\\' && at + 1 < text.length()) {
        char escaped = text.charAt(++at);
        json.append(escaped == '\'' ? "" : "\\").append(escaped);
      } else if (c == '"' || c < ' ' || Character.isSurrogate(c)) {
        json.append("\\u%04x".formatted((int) c));
      } else {
        json.append(c);
      }
    }
    if (at++ == text.length()) {
      throw mistake("This quote is never closed", start);
    }
    try {
      return whole(String.valueOf(Json.read(Bytes.utf8(json + "\""))), start);
    } catch (JacksonException _) {
      throw mistake("This text has an unknown escape. Write a backslash as \\\\", start);
    }
  }

  /// Inside, two backticks stand for one.
  private String quotedName() {
    int start = position();
    int end = text.indexOf('`', start + 1);
    while (end >= 0 && text.startsWith("``", end)) {
      end = text.indexOf('`', end + 2);
    }
    if (end < 0) {
      throw mistake("This backtick is never closed", start);
    }
    at = end + 1;
    return checkedName(text.substring(start + 1, end).replace("``", "`"), start);
  }

  private String checkedName(String name, int start) {
    if (name.indexOf('\0') >= 0) {
      throw mistake("No field's name holds a NUL character", start);
    }
    return whole(name, start);
  }

  private String whole(String value, int start) {
    if (!UTF_8.newEncoder().canEncode(value)) {
      throw mistake("This holds half of a surrogate pair, which no record can", start);
    }
    return value;
  }
}
