package weir.format;

import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.value.Bytes;

/// Words a syntax error, and names the habit behind it where that can be told.
final class JsonFaults {
  static final String CODE = "malformed_json";
  static final String VALUE = "a value";
  static final String NAME = "a name in double quotes";
  static final String CLOSING_QUOTE = "a closing quote";

  private static final Pattern WORD = Pattern.compile("^\\w{1,20}");
  private static final int LOOK_AHEAD = 24;

  private JsonFaults() {}

  static Problem expected(String wanted, Bytes rest, long line, long column) {
    var found = token(rest.slice(0, Math.min(rest.length(), LOOK_AHEAD)).toString());
    var hint = hint(wanted, found, line == 1 && column == 1);
    return Refusals.at(
        line, column, CODE, "expected " + wanted + ", but found " + describe(found) + "." + hint);
  }

  private static String token(String rest) {
    var word = WORD.matcher(rest);
    if (word.find()) {
      return word.group();
    }
    return rest.isEmpty() ? "" : Character.toString(rest.codePointAt(0));
  }

  private static String describe(String token) {
    if (token.isEmpty()) {
      return "the end";
    }
    int c = token.codePointAt(0);
    if (c == '\n' || c == '\r') {
      return "a line break";
    }
    return c > ' ' && c < 0x7f ? "'" + token + "'" : "U+%04X".formatted(c);
  }

  private static String hint(String wanted, String found, boolean atStart) {
    if (found.isEmpty()) {
      return " The JSON is cut short.";
    }
    if (wanted.equals(CLOSING_QUOTE)) {
      return " Inside text, a line break, tab or other control character must be escaped.";
    }
    return switch (found) {
      case "}", "]" ->
          wanted.equals(VALUE) || wanted.equals(NAME)
              ? " JSON allows no comma after the last item, and no name without a value."
              : "";
      case "/", "#" -> " JSON has no comments.";
      case "`" -> " Remove the Markdown code fence.";
      case "'", "“", "”" -> " JSON takes only straight double quotes.";
      case "NaN", "Infinity" -> " JSON has no such number: write null, or text.";
      case "True", "False", "None" -> " JSON spells these true, false and null.";
      case "\0" -> " If this is UTF-16, give charset=utf-16le or charset=utf-16be.";
      default -> atStart ? " If this is CSV, send it as text/csv, or from a .csv file." : "";
    };
  }
}
