package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.format.RawJson;
import weir.value.Bytes;

class TableTest {
  private static Table of(String... rows) {
    var table = new Table();
    for (var row : rows) {
      table.row();
      RawJson.of(Bytes.utf8(row.replace('`', '"'))).members().forEach(table::put);
    }
    return table;
  }

  @Test
  void linesUpWideLettersAndShowsEveryDigit() {
    var table = of("{`name`:`東京`,`n`:9007199254740993}", "{`name`:`Oslo!`,`n`:0.5,`late`:true}");

    assertThat(table.lines(80))
        .containsExactly(
            "name                  n  late",
            "東京   9007199254740993",
            "Oslo!               0.5  true");
  }

  @Test
  void showsEscapesAsTextInHeadingsAndCells() {
    var table = of("{`a\\u001b[2J`:`x\\ny\\u009b\\u202e`}");

    assertThat(table.lines(80)).containsExactly("a\\u001b[2J", "x\\ny\\u009b\\u202e");
  }

  @Test
  void clipsALastColumnOfTextToTheRoomLeft() {
    var table = of("{`id`:`a1`,`error`:`" + "x".repeat(50) + "`}");

    assertThat(table.lines(24)).containsExactly("id  error", "a1  " + "x".repeat(19) + "…");
  }

  @Test
  void clipsTextAndNamesTheColumnsThatDoNotFit() {
    var table = of("{`a`:`" + "x".repeat(50) + "`,`b`:1,`c`:1234567890}");

    assertThat(table.lines(50))
        .containsExactly(
            "a" + " ".repeat(41) + "b",
            "x".repeat(39) + "…  1",
            "No room for: c. Try --format ndjson.");
  }
}
