package weir.cli;

import java.util.HexFormat;

/// What is known of the user's terminal, and how text is made safe for it.
///
/// Java cannot ask about stdout and stderr apart, so the launcher passes the width of each that is
/// a terminal.
final class Terminal {
  private Terminal() {}

  /// The width of stdout in columns, or 0 if it is a pipe or a file.
  static int outWidth() {
    return Integer.getInteger("weir.stdout.columns", 0);
  }

  static int errWidth() {
    return Integer.getInteger("weir.stderr.columns", 0);
  }

  /// Prints a line for the user that is not data.
  static void tell(String message) {
    System.err.println(plain(message));
  }

  /// Spells out whatever a terminal would obey instead of show: escapes, breaks, changes of
  /// direction.
  static String plain(String text) {
    var shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (isObeyed(c)) {
        shown.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        shown.appendCodePoint(c);
      }
    }
    return shown.toString();
  }

  /// About how many columns `text` takes.
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isEmojiPresentation(c)
            || Character.isIdeographic(c)
            || (c >= 0x2e80 && c <= 0xa4cf)
            || (c >= 0xac00 && c <= 0xd7a3)
            || (c >= 0xff01 && c <= 0xff60);
    return wide ? 2 : 1;
  }

  private static boolean isObeyed(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.SURROGATE
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
