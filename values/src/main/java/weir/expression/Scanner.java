package weir.expression;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Cuts an expression's text into tokens, as the parser asks for them.
final class Scanner {
  static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d++)?");
  static final Pattern WORD =
      Pattern.compile("[^\\s\\p{Z}“”‘’.\\[\\]{}(),@#;:?+\\-*/%|=<>^&!~\"'`]++");
  static final Pattern QUOTED_NAME = Pattern.compile("`[^`]*+`");
  static final Pattern OPERATOR =
      Pattern.compile(
          "\\.\\.|[:!<>]=|~>|\\?[:?]|(?:and|or|in)(?![\\p{L}\\d_])|[.\\[{(@#?+\\-*/%=<>^&]");

  private static final Pattern BLANK = Pattern.compile("(?s)(?:[\\s\\p{Z}]++|/\\*.*?\\*/)*+");
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}{4}");
  private static final Pattern FLAGS = Pattern.compile("[im]++");

  private final String text;
  private int at;

  Scanner(String text) {
    this.text = text;
  }

  boolean atEnd() {
    skipBlanks();
    return at == text.length();
  }

  @Nullable String peek(Pattern token) {
    skipBlanks();
    return here(token);
  }

  @Nullable String take(Pattern token) {
    var found = peek(token);
    at += found == null ? 0 : found.length();
    return found;
  }

  boolean take(String symbol) {
    skipBlanks();
    boolean found = text.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  void expect(String symbol) {
    if (!take(symbol)) {
      throw unexpected("\"" + symbol + "\"");
    }
  }

  /// Reads what follows an opening quote.
  String restOfString(char quote) {
    var value = new StringBuilder();
    for (char c = next(quote); c != quote; c = next(quote)) {
      value.append(c == '\\' ? escaped(next(quote)) : c);
    }
    return value.toString();
  }

  private char escaped(char letter) {
    var hex = letter == 'u' ? here(HEX) : null;
    if (hex != null) {
      at += hex.length();
      return (char) Integer.parseInt(hex, 16);
    }
    int index = "\"'\\/bfnrt".indexOf(letter);
    if (index < 0) {
      throw mistake("\\" + letter + " is not an escape");
    }
    return "\"'\\/\b\f\n\r\t".charAt(index);
  }

  /// Reads what follows an opening slash.
  Regex restOfRegex() {
    int start = at;
    boolean inClass = false;
    for (char c = next('/'); c != '/' || inClass; c = next('/')) {
      inClass = c == '[' || (inClass && c != ']');
      if (c == '\\') {
        next('/');
      }
    }
    var source = text.substring(start, at - 1);
    var flags = here(FLAGS);
    at += flags == null ? 0 : flags.length();
    return Regex.compile(flags == null ? source : "(?" + flags + ")" + source);
  }

  IllegalArgumentException unexpected(String wanted) {
    return mistake(
        "Expected "
            + wanted
            + ", but "
            + (atEnd() ? "it ends" : "found \"" + Character.toString(text.codePointAt(at)) + "\""));
  }

  IllegalArgumentException mistake(String what) {
    return new IllegalArgumentException(
        what + " (at character " + (at + 1) + " of the expression).");
  }

  private char next(char closing) {
    if (at == text.length()) {
      throw mistake("The closing " + closing + " is missing");
    }
    return text.charAt(at++);
  }

  private void skipBlanks() {
    var blanks = here(BLANK);
    at += blanks == null ? 0 : blanks.length();
  }

  private @Nullable String here(Pattern token) {
    var matcher = token.matcher(text).region(at, text.length());
    return matcher.lookingAt() ? matcher.group() : null;
  }
}
