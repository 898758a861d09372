package weir.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PagesTest {
  @Test
  void everyRelativeLinkLeadsToAFileAndItsHeading() throws IOException {
    var broken = new ArrayList<String>();
    int checked = 0;
    for (var page : Page.in(".", "docs", "examples")) {
      for (var link : page.links()) {
        checked++;
        var parts = link.split("#", 2);
        var target = parts[0].isEmpty() ? page : new Page(page.file().resolveSibling(parts[0]));
        if (!Files.exists(target.file())
            || (parts.length == 2 && !target.anchors().contains(parts[1]))) {
          broken.add(page.file().getFileName() + ": " + link);
        }
      }
    }

    assertThat(broken).isEmpty();
    assertThat(checked).isPositive();
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    var index = Page.at("docs/README.md");

    assertThat(index.links())
        .containsAll(
            Page.in("docs").stream()
                .filter(page -> !page.equals(index))
                .map(page -> page.file().getFileName().toString())
                .toList());
  }

  @Test
  void everyPipelineFileShownIsFreeOfMistakes() throws IOException {
    var files = new ArrayList<String>();
    for (var page : Page.in("docs")) {
      page.blocks().stream()
          .filter(block -> block.language().equals("yaml"))
          .map(Page.Block::text)
          .filter(text -> text.lines().anyMatch(Set.of("sources:", "deliveries:")::contains))
          .forEach(files::add);
    }

    assertThat(files)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(weir.rules.Pipeline.check(file)).isEmpty());
  }
}
