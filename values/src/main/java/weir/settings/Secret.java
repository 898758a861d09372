package weir.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Text that may name `${WEIR_SECRET_*}` variables. Only [#reveal] and [#revealVariables] give its
/// value away.
public final class Secret {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^{}]*)}");
  private static final Pattern ALLOWED = Pattern.compile("WEIR_SECRET_\\w+");

  private final String written;

  /// By variable. A variable that is unset or blank has an empty value.
  private final Map<String, String> values = new LinkedHashMap<>();

  private Secret(String written) {
    this.written = written;
  }

  /// Looks up the variables that `written` names, and trims their values.
  ///
  /// @throws IllegalArgumentException if it names a variable of another kind
  public static Secret of(String written, Map<String, String> env) {
    var secret = new Secret(written);
    for (var reference = REFERENCE.matcher(written); reference.find(); ) {
      var name = reference.group(1);
      if (!ALLOWED.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "Only variables whose names start with WEIR_SECRET_ can be used here, not "
                + name
                + ".");
      }
      secret.values.put(name, env.getOrDefault(name, "").strip());
    }
    return secret;
  }

  /// The text as it was written, with the variables' names in place of their values.
  public String written() {
    return written;
  }

  public boolean namesVariables() {
    return !values.isEmpty();
  }

  /// The variables that it names and this process lacks.
  public List<String> missing() {
    return values.entrySet().stream()
        .filter(entry -> entry.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }

  /// The text with its variables filled in.
  ///
  /// @throws Missing if one of them is not set
  public String reveal() {
    var missing = missing();
    if (!missing.isEmpty()) {
      throw new Missing(missing.getFirst());
    }
    return REFERENCE
        .matcher(written)
        .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), "")));
  }

  /// The values of those of its variables that are set, to be hidden where another party repeats
  /// them.
  public List<String> revealVariables() {
    return values.values().stream().filter(value -> !value.isEmpty()).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Secret that
        && written.equals(that.written)
        && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return written.hashCode();
  }

  /// Shows nothing, since the written text may itself be a password.
  @Override
  public String toString() {
    return "***";
  }

  /// A secret was needed, and its variable is not set in this process.
  public static final class Missing extends RuntimeException {
    Missing(String variable) {
      super(advice(variable), null, false, false);
    }

    static String advice(String variable) {
      return "The variable " + variable + " is not set on this node. Set it and restart.";
    }
  }
}
