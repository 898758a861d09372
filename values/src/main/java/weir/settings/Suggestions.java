package weir.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/// Finds what someone probably meant to type.
public final class Suggestions {
  private Suggestions() {}

  /// The known name nearest to `typed`, if one is near enough to be a slip.
  public static Optional<String> nearest(String typed, Collection<String> known) {
    var lower = typed.toLowerCase(Locale.ROOT);
    int allowed = Math.max(1, Math.min(3, (lower.length() + 1) / 3));
    return known.stream()
        .filter(name -> Math.abs(name.length() - lower.length()) <= allowed)
        .filter(name -> distance(lower, name) <= allowed)
        .min(Comparator.comparingInt(name -> distance(lower, name)));
  }

  /// A sentence to follow a refusal: the nearest name, or else all of them.
  public static String hint(String typed, Collection<String> known) {
    return nearest(typed, known)
        .map(name -> "Did you mean \"" + name + "\"?")
        .orElseGet(() -> "Choose from: " + String.join(", ", known) + ".");
  }

  /// Counts insertions, removals, replacements and swaps of neighbours.
  private static int distance(String a, String name) {
    var b = name.toLowerCase(Locale.ROOT);
    var cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
