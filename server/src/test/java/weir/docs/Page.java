package weir.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A Markdown file of the project.
public record Page(Path file) {
  public static final Path ROOT = Path.of(System.getProperty("weir.root"));

  private static final Pattern FENCED = Pattern.compile("(?ms)^( *)```(\\w*)\n(.*?)^ *```$");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern LINK = Pattern.compile("]\\(([^):\\s]+)\\)");
  private static final String GENERATED =
      "<!-- Generated from the code from here on. CONTRIBUTING.md says how to rewrite it. -->\n";

  /// What stands between two fences.
  public record Block(String language, String text) {}

  /// Takes a path from the project's root.
  public static Page at(String path) {
    return new Page(ROOT.resolve(path));
  }

  /// The pages in these folders, but not beneath them.
  static List<Page> in(String... folders) throws IOException {
    var pages = new ArrayList<Page>();
    for (var folder : folders) {
      try (var files = Files.newDirectoryStream(ROOT.resolve(folder), "*.md")) {
        files.forEach(file -> pages.add(new Page(file.normalize())));
      }
    }
    return pages;
  }

  String text() throws IOException {
    return Files.readString(file);
  }

  public List<Block> blocks() throws IOException {
    return FENCED
        .matcher(text())
        .results()
        .map(
            fenced -> new Block(fenced.group(2), fenced.group(3).indent(-fenced.group(1).length())))
        .toList();
  }

  /// The targets of its relative links and images.
  List<String> links() throws IOException {
    return LINK.matcher(prose()).results().map(link -> link.group(1)).toList();
  }

  /// The names by which GitHub lets a link point at its headings.
  List<String> anchors() throws IOException {
    return HEADING.matcher(prose()).results().map(heading -> anchor(heading.group(1))).toList();
  }

  static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private String prose() throws IOException {
    return FENCED.matcher(text()).replaceAll("");
  }

  /// Fails unless the page's generated part is `expected`. With `-Dweir.rewrite` it is made so.
  public void assertGenerated(String expected) throws IOException {
    assertThat(text()).contains(GENERATED);
    var whole = text().substring(0, text().indexOf(GENERATED)) + GENERATED + expected;
    if (Boolean.getBoolean("weir.rewrite")) {
      Files.writeString(file, whole);
    }
    assertThat(text().equals(whole))
        .withFailMessage(
            "%s is stale. Rewrite it with: mvn -Dquick -pl server -am test -Dtest='*ReferenceTest' -Dweir.rewrite",
            ROOT.relativize(file))
        .isTrue();
  }

  /// A table row. Cells are plain text, in which nothing is taken for markup.
  public static String row(String code, String text) {
    return "| `" + code.replace("|", "\\|") + "` | " + plain(text) + " |\n";
  }

  /// Escapes what Markdown would take for markup, outside the text's own code spans.
  public static String plain(String text) {
    return Pattern.compile("`[^`]*`|[*<|]")
        .matcher(text)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                found.group().length() > 1 ? found.group() : "\\" + found.group()));
  }
}
