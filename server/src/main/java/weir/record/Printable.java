package weir.record;

import org.jspecify.annotations.Nullable;

/// Makes foreign text safe to keep in any database and to show on one line of a log.
public final class Printable {
  private Printable() {}

  /// Spells control characters and lone surrogates as JSON escapes, and cuts after `maxCharacters`.
  public static String of(String text, int maxCharacters) {
    var out = new StringBuilder();
    text.codePoints()
        .limit(maxCharacters)
        .forEach(c -> {
          if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
            out.append("\\u%04x".formatted(c));
          } else {
            out.appendCodePoint(c);
          }
        });
    return text.codePointCount(0, text.length()) > maxCharacters ? out + "…" : out.toString();
  }

  public static @Nullable String orNull(@Nullable String text, int maxCharacters) {
    return text == null ? null : of(text, maxCharacters);
  }
}
