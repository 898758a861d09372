package weir.expression;

import static weir.expression.Values.collapse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.value.Json;

/// Functions that search text, for other text or for a regular expression.
final class PatternFunctions {
  private static final Pattern GROUP_REFERENCE = Pattern.compile("\\$(\\$|\\d)");

  private record Match(int start, String text, List<String> groups) {
    int end() {
      return start + text.length();
    }

    Map<String, @Nullable Object> asObject() {
      return Json.object("match", text, "index", (long) start, "groups", groups);
    }
  }

  private PatternFunctions() {}

  static void defineIn(Library library) {
    library.define("contains", "sp", a -> !matches(a, 1).isEmpty());
    library.define(
        "match",
        "sp?n",
        a -> collapse(matches(a, limit(a, 2)).stream().map(Match::asObject).toList()));
    library.define(
        "substringBefore",
        "ss",
        a ->
            matches(a, 1).stream()
                .findFirst()
                .map(m -> a.text(0).substring(0, m.start()))
                .orElse(a.text(0)));
    library.define(
        "substringAfter",
        "ss",
        a ->
            matches(a, 1).stream()
                .findFirst()
                .map(m -> a.text(0).substring(m.end()))
                .orElse(a.text(0)));
    library.define("split", "sp?n", PatternFunctions::split);
    library.define("replace", "spx?n", PatternFunctions::replace);
  }

  private static int limit(Arguments a, int index) {
    return Math.max(0, a.integer(index, Integer.MAX_VALUE));
  }

  private static List<Match> matches(Arguments a, int limit) {
    var found = new ArrayList<Match>();
    var text = a.text(0);
    if (a.get(1) instanceof Regex regex) {
      for (var matcher = regex.matcher(text, a.budget());
          found.size() < limit && matcher.find(); ) {
        a.budget().spend(4L * Budget.STEP * (1 + matcher.groupCount()));
        var groups = new ArrayList<String>();
        for (int i = 1; i <= matcher.groupCount(); i++) {
          groups.add(matcher.start(i) < 0 ? "" : matcher.group(i));
        }
        found.add(new Match(matcher.start(), matcher.group(), groups));
      }
      return found;
    }
    var sought = a.text(1);
    // A plain search may compare all of the sought text at every position.
    a.budget().spend((long) text.length() * sought.length() / 32);
    for (int at = text.indexOf(sought); at >= 0 && found.size() < limit; ) {
      a.budget().spend(2L * Budget.STEP);
      found.add(new Match(at, sought, List.of()));
      at =
          at == text.length()
              ? -1
              : text.indexOf(
                  sought, sought.isEmpty() ? text.offsetByCodePoints(at, 1) : at + sought.length());
    }
    return found;
  }

  private static List<String> split(Arguments a) {
    var text = a.text(0);
    var parts = new ArrayList<String>();
    int from = 0;
    for (var match : matches(a, Integer.MAX_VALUE)) {
      if (match.end() > 0 && match.start() < text.length()) {
        parts.add(text.substring(from, match.start()));
        from = match.end();
      }
    }
    parts.add(text.substring(from));
    return parts.subList(0, Math.min(parts.size(), limit(a, 2)));
  }

  private static String replace(Arguments a) {
    var result = new StringBuilder();
    int from = 0;
    for (var match : matches(a, limit(a, 3))) {
      var given = a.get(2) instanceof Function ? a.call(2, match.asObject()) : a.get(2);
      if (!(given instanceof String replacement)) {
        throw Values.wrongType(a.function(), "text to put in", given);
      }
      a.budget().weigh(replacement);
      boolean isTemplate = a.get(1) instanceof Regex && a.get(2) instanceof String;
      result.append(a.text(0), from, match.start());
      result.append(isTemplate ? fill(replacement, match, a.budget()) : replacement);
      from = match.end();
    }
    return result.append(a.text(0), from, a.text(0).length()).toString();
  }

  private static String fill(String template, Match match, Budget budget) {
    return GROUP_REFERENCE
        .matcher(template)
        .replaceAll(reference -> {
          int group = Character.digit(reference.group(1).charAt(0), 10);
          var text =
              group < 0
                  ? "$"
                  : group == 0
                      ? match.text()
                      : group <= match.groups().size() ? match.groups().get(group - 1) : "";
          budget.weigh(text);
          return Matcher.quoteReplacement(text);
        });
  }
}
