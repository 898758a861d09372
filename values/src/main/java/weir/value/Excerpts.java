package weir.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Short quotations for error messages.
public final class Excerpts {
  private static final int VALUE_CHARACTERS = 80;

  private Excerpts() {}

  /// Says what a JSON value is, as in `the text "warm"` or `an object`.
  public static String describe(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> "the text \"" + clip(text, VALUE_CHARACTERS) + "\"";
      case Number number -> "the number " + clip(number.toString(), VALUE_CHARACTERS);
      case List<?> _ -> "an array";
      case Map<?, ?> _ -> "an object";
      default -> value.toString();
    };
  }

  /// At most `limit` characters of `text`, the last an ellipsis if some are left out.
  public static String clip(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
    return text.substring(0, end) + "…";
  }
}
