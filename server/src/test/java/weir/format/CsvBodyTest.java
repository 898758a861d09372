package weir.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.format.Reading.items;
import static weir.format.Reading.read;
import static weir.format.Reading.refusal;
import static weir.format.Reading.summary;
import static weir.format.Reading.text;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.record.Incoming;
import weir.record.Limits;
import weir.testing.RealServers;
import weir.value.Bytes;
import weir.value.Json;

class CsvBodyTest {
  private static Body csv(String csv, String query) {
    return read(text(csv.replace('⏎', '\n')), "s", "text/csv", query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,price⏎1,Zoë,1234.5⏎2,`b, c`,⏎",
        "id,name,price\r⏎1,Zoë,1234.5\r⏎2,`b, c`,",
        "id,name,price\r1,Zoë,1234.5\r2,`b, c`,\r",
        "id;name;price⏎1;Zoë;1234,5⏎2;b, c;⏎",
        "id;name;price⏎1;Zoë;1.234,5⏎2;b, c;⏎",
        "id;name;price⏎1;Zoë;1\u202f234,5⏎2;b, c;⏎",
        "id\tname\tprice⏎1\tZoë\t1,234.5⏎2\tb, c\t⏎",
        "id|name|price⏎1|Zoë|1234.5⏎2|b, c|⏎",
        "`id`,`name`,`price`⏎`1`,`Zoë`,`1234.5`⏎`2`,`b, c`,``⏎",
        "`id`;`name`;`price`⏎`1`;`Zoë`;`1234.5`⏎`2`;`b, c`;``⏎",
        "id, name, price⏎1, Zoë, 1234.5⏎2, `b, c`, ⏎",
        "id ,name ,price ⏎1, Zoë ,1234.5⏎2,`b, c`,⏎",
        "id,name,price,⏎1,Zoë,1234.5,⏎2,`b, c`,,⏎",
        "id,name,price⏎1,Zoë,1234.5,⏎2,`b, c`,,⏎",
        "⏎id,name,price⏎1,Zoë,1234.5⏎  ⏎2,`b, c`,⏎,,⏎⏎",
        "sep=;⏎id;name;price⏎1;Zoë;1234.5⏎2;b, c;⏎",
        "Prices⏎id,name,price⏎1,Zoë,1234.5⏎2,`b, c`,⏎",
        "Prices,,⏎,,⏎id,name,price⏎1,Zoë,1234.5⏎2,`b, c`,⏎",
        "Prices, March⏎⏎id;name;price⏎1;Zoë;1234.5⏎2;b, c;⏎",
        "Account,17⏎Made on,2026-01-02⏎⏎id,name,price⏎1,Zoë,1234.5⏎2,`b, c`,⏎"
      })
  void aTableGivesTheSameRecordsHoweverItWasSaved(String csv) {
    assertThat(items(csv(csv, "")))
        .containsExactly(
            "{`id`:1,`name`:`Zoë`,`price`:1234.5}", "{`id`:2,`name`:`b, c`,`price`:null}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          00417|12345 => `00417`|`12345`
          1|NA|None => `1`|`NA`|`None`
          TRUE|false|True => true|false|true
          true|1 => `true`|`1`
          -.5|1E+3|−2|+4 => -0.5|1E+3|-2|4
          +34600111222|+4930123 => `+34600111222`|`+4930123`
          9007199254740993|0.1234567890123456789 => 9007199254740993|0.1234567890123456789
          1|12345678901234567890123456789012345 => `1`|`12345678901234567890123456789012345`
          1.234|2.5 => 1.234|2.5
          1.234|2.345 => 1.234|2.345
          `1,234`|`1,234,567` => 1234|1234567
          `1,234`|`2,5` => 1.234|2.5
          1.5|`2,5` => `1.5`|`2,5`
          192.168.100.200|10.100.100.101 => `192.168.100.200`|`10.100.100.101`
          2026-01-02|02.01.2026 => `2026-01-02`|`02.01.2026`
          NaN|1 => `NaN`|`1`
          5" disk|` a ` => `5\\` disk`|` a `
          """)
  void typesAColumnAsAWhole(String cells, String values) {
    var body = csv("v⏎" + cells.replace('|', '⏎'), "");

    assertThat(String.join("|", items(body)).replace("{`v`:", "").replace("}", ""))
        .isEqualTo(values);
  }

  @Test
  void keepsQuotesAndLineBreaksInsideACell() {
    assertThat(items(csv("zip,note⏎00417,`a,``b``⏎c\0`⏎12345,NA", "")))
        .containsExactly(
            "{`zip`:`00417`,`note`:`a,\\`b\\`\\nc\\u0000`}", "{`zip`:`12345`,`note`:`NA`}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a,b⏎1,2⏎3,4,5 => 400 malformed_csv 3:3 => 3 cells
          a,b⏎1,2⏎3 => 400 malformed_csv 3:2 => 1 cell
          a,b⏎1,2,3⏎4,5,6 => 400 malformed_csv 2:3 => skip-rows
          a,b,c⏎x,y,1⏎Li, Na,z, => 400 malformed_csv 3:4 => quotes
          a,a⏎1,2 => 400 malformed_csv 1:2 => "a" twice
          a,b⏎1,2⏎3,`x⏎4,5 => 400 malformed_csv 3:2 => quote
          a,b⏎1,`x`y => 400 malformed_csv 2:2 => quote
          a;b⏎1;`x⏎2;y => 400 malformed_csv 2:2 => quote
          `a,b⏎1,2 => 400 malformed_csv 1:1 => quote
          Who,,Where,⏎first,last,city,land⏎a,b,c,d => 400 malformed_csv 2:2 => skip-rows
          name,⏎Li,5⏎Na,6 => 400 malformed_csv 2:2 => no name
          price⏎1,5⏎2,5 => 400 malformed_csv 2:2 => separator
          1,2⏎3,4 => 400 ambiguous_csv 1:1 => skip-rows=0
          a;b,c⏎x;y,z => 400 ambiguous_csv 1:1 => separator=semicolon
          name⏎Li, Na⏎Wu, Bo => 400 ambiguous_csv 1:1 => skip-rows=1
          a,b⏎x,`1,234` => 400 ambiguous_csv 2:2 => decimal=comma
          a;b⏎x;1.234 => 400 ambiguous_csv 2:2 => decimal=point
          a,b1,23,4 => 400 malformed_csv 1:1 => --data-binary
          ⏎⏎ => 400 empty_body => empty
          """)
  void refusesWithThePlaceAndTheCure(String csv, String expected, String cure) {
    var problem = refusal(() -> csv(csv, ""));

    assertThat(summary(problem)).isEqualTo(expected);
    assertThat(problem.detail()).contains(cure);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          1,2⏎3,4 => skip-rows=0 => {`1`:3,`2`:4}
          x,`y,z⏎a,b⏎3,4 => skip-rows=1 => {`a`:3,`b`:4}
          a;b,c⏎x;y,z => separator=semicolon => {`a`:`x`,`b,c`:`y,z`}
          a#b⏎1#2 => separator=# => {`a`:1,`b`:2}
          name⏎Li, Na => separator=tab => {`name`:`Li, Na`}
          a;b⏎x;1.234 => decimal=comma => {`a`:`x`,`b`:1234}
          a;b⏎x;1.234 => decimal=point => {`a`:`x`,`b`:1.234}
          a;b⏎0,5;1.234 => types=auto => {`a`:0.5,`b`:1234}
          a,b⏎0.5,`1,234` => types=auto => {`a`:0.5,`b`:1234}
          a,b⏎0.5,`1,2` => types=auto => {`a`:0.5,`b`:`1,2`}
          a,b,c⏎1,, x ,⏎ => types=text&invalid=dead-letter => !malformed_csv 1,, x ,
          a,b,c⏎1,, x ⏎ => types=text => {`a`:`1`,`b`:``,`c`:` x `}
          ,a⏎0,x => types=auto => {`column1`:0,`a`:`x`}
          """)
  void anOptionOrTheRestOfTheFileSettlesADoubt(String csv, String query, String record) {
    assertThat(items(csv(csv, query))).containsExactly(record);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,n⏎,kg⏎1,5⏎2,7              | row of units on line 2
          id,n⏎[-],[m/s]⏎1,5⏎2,7        | row of units on line 2
          id,n⏎1,5⏎2,7⏎Total,12⏎⏎       | row of totals on line 4
          id;n⏎1;5⏎2;7⏎Grand total:;12,0 | row of totals on line 4
          """)
  void passesOverUnitsAndTotalsUnlessEverythingIsText(String file, String note) {
    var body = csv(file, "");

    assertThat(Reading.items(body)).containsExactly("{`id`:1,`n`:5}", "{`id`:2,`n`:7}");
    assertThat(String.join(" ", body.notes())).contains(note);
    assertThat(csv(file, "types=text").items()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "firm,n⏎BP,5⏎Eni,7⏎Total,9",
        "firm,n⏎BP,0⏎Eni,0⏎Total,0",
        "firm,n,seat⏎BP,5,UK⏎Eni,7,IT⏎Total,12,FR",
        "a,n⏎NA,NA⏎1,5⏎2,7",
        "item,size⏎shirt,m⏎shoe,38⏎boot,40"
      })
  void keepsARowThatOnlyResemblesUnitsOrTotals(String file) {
    assertThat(csv(file, "").items()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(5)", "5-", "５"})
  void saysWhenAColumnOfNumbersInAnotherSpellingStaysText(String cell) {
    assertThat(csv("id,n⏎1," + cell, "").notes()).singleElement().asString().contains(cell);
  }

  @Test
  void saysWhatItPassedOverAndWhyAColumnIsText() {
    var body = csv("Sales⏎⏎id,n⏎1,5⏎2,n/a⏎3,7⏎Total,15⏎", "");

    assertThat(body.items()).hasSize(4);
    assertThat(csv("name,price⏎a,$5⏎b,$7.50", "").notes())
        .singleElement()
        .asString()
        .contains("$5");
    assertThat(String.join(" ", body.notes()))
        .contains(
            "1 title row", "1 blank row", "line 7, looks like totals", "line 5 holds \"n/a\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void obeysAByteOrderMark(String charset) {
    var body = Bytes.of("\ufeffid\n1\n2".getBytes(Charset.forName(charset)));

    assertThat(items(read(body, "s", "text/csv", ""))).containsExactly("{`id`:1}", "{`id`:2}");
  }

  @Test
  void refusesAnotherCharsetUntilItIsNamed() {
    var body = Bytes.of(("a,b\r\n" + "1,x\r\n".repeat(5000) + "2,café").getBytes(ISO_8859_1));

    var problem = refusal(() -> read(body, "s", "text/csv", ""));
    assertThat(summary(problem)).isEqualTo("400 bad_encoding 5002:6");
    assertThat(problem.detail()).contains("charset");
    assertThat(items(read(body, "s", "text/csv", "charset=windows-1252")))
        .endsWith("{`a`:2,`b`:`café`}");
  }

  @Test
  void aBadRowKeptAsADeadLetterDoesNotChangeTheTypes() {
    assertThat(items(csv("a,b⏎1,2⏎x,`y,`,z⏎3,4", "invalid=dead-letter")))
        .containsExactly("{`a`:1,`b`:2}", "!malformed_csv x,`y,`,z", "{`a`:3,`b`:4}");
  }

  @Test
  void rowsNeedNotReachAHeadersEmptyColumns() {
    var body = csv("a,b" + ",".repeat(100_000) + "⏎x,y".repeat(200_000), "");

    assertThat(body.items()).hasSize(200_000);
  }

  @Test
  void holdsTheLimitsOnARowAndOnTheWhole() {
    var longName = "n".repeat(500_000);

    assertThat(csv("v⏎" + "x".repeat(Limits.RECORD_BYTES - 8), "").items()).hasSize(1);
    assertThat(summary(refusal(() -> csv("v⏎a⏎" + "x".repeat(Limits.RECORD_BYTES - 7), ""))))
        .isEqualTo("413 record_too_large 3:1");
    assertThat(summary(refusal(() -> csv("v⏎a⏎" + "x".repeat(9 << 20), ""))))
        .isEqualTo("413 record_too_large 3:1");
    assertThat(summary(refusal(() -> csv("a,".repeat(2_000_000) + "⏎1", ""))))
        .isEqualTo("413 record_too_large 1:1");
    assertThat(summary(refusal(() -> csv(longName + "⏎x".repeat(100_000), ""))))
        .isEqualTo("413 request_too_large");
  }

  @Test
  void readsEveryFileOfCsvSpectrumAsItsTwin() throws IOException {
    var suite = RealServers.data().resolve("csv-spectrum");
    try (var files = Files.list(suite.resolve("csvs"))) {
      var all = files.toList();
      assertThat(all).hasSizeGreaterThan(10);
      for (var file : all) {
        var twin = suite.resolve("json/" + file.getFileName().toString().replace(".csv", ".json"));
        var records =
            read(Bytes.of(Files.readAllBytes(file)), "s", "text/csv", "types=text").items().stream()
                .map(item -> Json.read(((Incoming.Valid) item).payload()))
                .toList();
        assertThat((Object) records).isEqualTo(Json.read(Bytes.of(Files.readAllBytes(twin))));
      }
    }
  }
}
