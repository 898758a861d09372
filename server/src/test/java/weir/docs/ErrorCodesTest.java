package weir.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.fault.Dependency;

/// Holds `docs/errors.md` to the codes that the sources spell out.
class ErrorCodesTest {
  private static final Pattern SNAKE_CASE = Pattern.compile("\"([a-z]+(?:_[a-z]+)+)\"");
  private static final Pattern FIRST_ARGUMENT =
      Pattern.compile("new (?:Refusal|Refused|Rejection|Fate\\.DeadLetter)\\(\\s*\"([a-z]+)\"");
  private static final Pattern PROBLEM =
      Pattern.compile("new Problem\\(\\s*(?<status>\\d+),\\s*\"(?<code>[a-z_]+)\",");
  private static final Pattern ROW = Pattern.compile("(?m)^\\| (`[^|]+`) \\|(.*)$");

  /// Here a name in snake case is a column, or a word of another system.
  private static final Pattern SPEAKS_TO_OTHERS =
      Pattern.compile("/(catalog|sqlite|mongo|kafka|redis)/|/Tokens.java");

  private final List<String> sources = new ArrayList<>();
  private final List<String> ownWords = new ArrayList<>();

  /// For each code, the rest of every row that lists it.
  private final Map<String, String> documented = new TreeMap<>();

  ErrorCodesTest() throws IOException {
    for (var module : List.of("server", "delivery", "connect")) {
      try (var files = Files.walk(Page.ROOT.resolve(module + "/src/main/java"))) {
        for (var file : files.filter(Files::isRegularFile).toList()) {
          var text = Files.readString(file);
          sources.add(text);
          if (!SPEAKS_TO_OTHERS.matcher(Page.ROOT.relativize(file).toString()).find()) {
            ownWords.add(text);
          }
        }
      }
    }
    matches(ROW, List.of(Page.at("docs/errors.md").text()))
        .forEach(row ->
            Stream.of(row.group(1).replace("`", "").split(", "))
                .forEach(code -> documented.merge(code, row.group(2), String::concat)));
  }

  private static Stream<MatchResult> matches(Pattern pattern, List<String> texts) {
    return texts.stream().flatMap(text -> pattern.matcher(text).results());
  }

  @Test
  void thePageListsEveryCodeAndNoOther() {
    // These are put together from parts.
    var codes = new TreeSet<>(Set.of("bad_batch"));
    Stream.of(Dependency.values()).forEach(server -> codes.add(server + "_unavailable"));
    matches(SNAKE_CASE, ownWords).forEach(found -> codes.add(found.group(1)));
    matches(FIRST_ARGUMENT, sources).forEach(found -> codes.add(found.group(1)));
    matches(PROBLEM, sources).forEach(found -> codes.add(found.group("code")));

    assertThat(documented.keySet()).as("the codes in docs/errors.md").hasSameElementsAs(codes);
  }

  @Test
  void aRefusalHasTheStatusThatThePageGives() {
    assertThat(matches(PROBLEM, sources))
        .isNotEmpty()
        .allSatisfy(problem ->
            assertThat(documented.get(problem.group("code")))
                .as(problem.group("code"))
                .contains(problem.group("status")));
  }
}
