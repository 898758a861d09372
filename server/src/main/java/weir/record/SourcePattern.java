package weir.record;

/// A source's name, in which each `*` stands for any run of characters.
public record SourcePattern(String text) {
  public static final SourcePattern ALL = new SourcePattern("*");

  /// Reads a pattern that a user wrote.
  ///
  /// @throws weir.fault.Problem if no source could match it
  public static SourcePattern parse(String text) {
    Names.source(text.replace('*', '_'));
    return new SourcePattern(text);
  }

  public boolean isExact() {
    return text.indexOf('*') < 0;
  }

  public boolean matches(String source) {
    var parts = text.split("\\*", -1);
    if (parts.length == 1) {
      return text.equals(source);
    }
    if (!source.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      at = source.indexOf(parts[i], at);
      if (at < 0) {
        return false;
      }
      at += parts[i].length();
    }
    var last = parts[parts.length - 1];
    return source.length() - last.length() >= at && source.endsWith(last);
  }

  @Override
  public String toString() {
    return text;
  }
}
