package weir.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/// A regular expression that cannot backtrack, and that pays for each character it reads.
public final class Regex {
  private static final int MAX_LENGTH = 2_000;
  private static final int MAX_PROGRAM = 20_000;

  /// An escaped backslash is matched too, so that it is not taken for the start of an escape.
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\\\\\|\\\\u([0-9a-fA-F]{4})");

  private final Pattern pattern;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
  }

  /// Reads RE2 syntax, and JavaScript's four-digit escapes.
  ///
  /// @throws IllegalArgumentException with a message for users
  public static Regex compile(String source) {
    try {
      var pattern = source.length() > MAX_LENGTH ? null : Pattern.compile(inRe2Syntax(source));
      if (pattern == null || pattern.programSize() > MAX_PROGRAM) {
        throw new IllegalArgumentException("The regular expression is too large.");
      }
      return new Regex(pattern);
    } catch (PatternSyntaxException fault) {
      throw new IllegalArgumentException(
          "The regular expression /%s/ cannot be used: %s. Patterns follow RE2, which has no lookaround or backreferences."
              .formatted(source, fault.getDescription()));
    }
  }

  private static String inRe2Syntax(String source) {
    var result = new StringBuilder();
    var escape = UNICODE_ESCAPE.matcher(source);
    int copied = 0;
    while (escape.find()) {
      if (escape.group(1) != null) {
        result.append(source, copied, escape.start()).append("\\x{" + escape.group(1) + "}");
        copied = escape.end();
      }
    }
    return result.append(source, copied, source.length()).toString();
  }

  /// Whether some part of `text` matches.
  ///
  /// @throws ExpressionFailed if the budget runs out
  public boolean isFoundIn(String text, Budget budget) {
    return matcher(text, budget).find();
  }

  Matcher matcher(String text, Budget budget) {
    return pattern.matcher(new Metered(text, budget, pattern.programSize()));
  }

  /// One search is linear, but a search for every match can read the same text many times.
  private record Metered(String text, Budget budget, int price) implements CharSequence {
    @Override
    public char charAt(int index) {
      budget.spend(1 + price / 3);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      budget.spend((long) Budget.CHARACTER * (end - start));
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
