package weir.record;

import weir.fault.Problem;

/// The rule for the names of sources and batches.
public final class Names {
  /// Counts the messages that have no valid source. No real source can be called this.
  public static final String NO_SOURCE = "*";

  public static final String RULE =
      "1 to 128 characters, without control characters, / or *, and not . or ..";

  private Names() {}

  public static boolean isValid(String name) {
    int characters = 0;
    for (int i = 0; i < name.length(); characters++) {
      int c = name.codePointAt(i);
      if (c == '/'
          || c == '*'
          || Character.isISOControl(c)
          || Character.getType(c) == Character.SURROGATE) {
        return false;
      }
      i += Character.charCount(c);
    }
    return characters >= 1
        && characters <= Limits.NAME_CHARACTERS
        && !name.equals(".")
        && !name.equals("..");
  }

  public static String source(String name) {
    return checked("source", name);
  }

  public static String batch(String name) {
    return checked("batch", name);
  }

  private static String checked(String kind, String name) {
    if (!isValid(name)) {
      throw new Problem(400, "bad_" + kind, "A " + kind + " name is " + RULE);
    }
    return name;
  }
}
