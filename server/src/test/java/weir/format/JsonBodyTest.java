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
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.record.Incoming;
import weir.record.Limits;
import weir.testing.RealServers;
import weir.value.Bytes;

class JsonBodyTest {
  private static Body bare(String json) {
    return read(text(json), "s", null, "");
  }

  private static Body tolerant(String json) {
    return read(text(json), "s", null, "invalid=dead-letter");
  }

  private static Body envelopes(String json) {
    return read(text(json), null, "application/json", "");
  }

  private static String ofSize(int bytes) {
    return "{`v`:`" + "x".repeat(bytes - 8) + "`}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`n`:1}\r\n\r\n{`n`:2}",
        "{`n`:1}\r{`n`:2}\r",
        " [ {`n`:1} ,\n {`n`:2} ] \n",
        "{`n`:1}{`n`:2}",
        "[{`n`:1}]\n[]\n[{`n`:2}]"
      })
  void readsLinesArraysAndSavedPagesAlike(String json) {
    assertThat(items(bare(json))).containsExactly("{`n`:1}", "{`n`:2}");
  }

  @Test
  void aPayloadIsASliceOfTheBodyWithEveryDigit() {
    var body = text("xx{`source`:`a`,`payload`: {`n`:0.12345678901234567890}}yy");
    var read = read(body.slice(2, body.length() - 2), null, null, "");

    var payload = ((Incoming.Valid) read.items().getFirst()).payload();
    assertThat(payload.array()).isSameAs(body.array());
    assertThat(payload).isEqualTo(text("{`n`:0.12345678901234567890}"));
  }

  @Test
  void acceptsPayloadsThatWillBecomeDeadLetters() {
    assertThat(items(bare("{}\nnull\n[1,2]\n7\n{`\\ud83d`:1}")))
        .containsExactly("{}", "null", "[1,2]", "7", "{`\\ud83d`:1}");
    assertThat(items(envelopes("{`source`:`a`}"))).containsExactly("null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          {`n`:1}⏎⏎{`n`:2}⏎{`n`: => 4:6 => cut short
          {`n`:1}⏎{`n`:⏎{`n`:3}⏎{`n`:4} => 2:6 => middle of a record
          {`n`:1}⏎{`n`:2⏎ => 2:7 => middle of a record
          {⏎ `é`: tru⏎} => 2:7 => 'tru'
          [{`n`:1},] => 1:10 => comma after the last
          [{`n`:1} => 1:9 => cut short
          {`n`:1},⏎{`n`:2} => 1:8 => commas between records
          {'n':1} => 1:2 => double quotes
          {`n`:NaN} => 1:6 => no such number
          {`n`:007} => 1:6 => leading zeros
          {`p`:`C:\\data`} => 1:10 => backslash
          // note⏎{} => 1:1 => no comments
          id,name⏎1,a => 1:1 => text/csv
          2024-01-01 => 1:1 => a JSON object
          """)
  void namesThePlaceAndCauseOfASyntaxError(String json, String place, String cause) {
    var problem = refusal(() -> bare(json.replace("⏎", "\r\n")));

    assertThat(summary(problem)).isEqualTo("400 malformed_json " + place);
    assertThat(problem.detail()).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "e9",
        "80",
        "c080",
        "c1bf",
        "e09fbf",
        "eda080",
        "f08fbfbf",
        "f4908080",
        "f5808080",
        "e282"
      })
  void refusesBytesThatAreNotStrictUtf8(String hex) {
    var bad = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    var body = Bytes.of(("{}\n{\"a\":\"" + bad + "\"}").getBytes(ISO_8859_1));

    assertThat(summary(refusal(() -> read(body, "s", null, "")))).isEqualTo("400 bad_encoding 2:7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void obeysAByteOrderMark(String charset) {
    var body = Bytes.of("\ufeff{\"id\":\"é😀\"}".getBytes(Charset.forName(charset)));

    assertThat(items(read(body, "s", null, ""))).containsExactly("{`id`:`é😀`}");
  }

  @Test
  void obeysTheCharsetOfTheContentType() {
    var body = Bytes.of("{\"a\":\"é\"}".getBytes(ISO_8859_1));

    assertThat(items(read(body, "s", "application/json; charset=ISO-8859-1", "")))
        .containsExactly("{`a`:`é`}");
  }

  @Test
  void readsEnvelopesInAnyLetterCaseAndOrder() {
    var body =
        envelopes(
            "[{`Payload`:{`t`:1},`KEY`:7,`Source`:`\\u00e9`},{`source`:`b`,`key`:null,`payload`:{}}]");

    assertThat(body.items())
        .containsExactly(
            new Incoming.Valid("é", "7", text("{`t`:1}")),
            new Incoming.Valid("b", null, text("{}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          {`payload`:{}} => no_source
          7 => no_source
          {`source`:`a/b`} => bad_source
          {`source`:`*`} => bad_source
          {`source`:5} => bad_source
          {`source`:`a`,`key`:{}} => bad_key
          {`source`:`a`,`key`:`\\ud83d`} => bad_key
          {`source`:`a`,`paylod`:{`t`:1}} => unknown_member
          """)
  void refusesAnUnfitEnvelopeAtItsLine(String envelope, String code) {
    var problem = refusal(() -> envelopes("{`source`:`a`}\n  " + envelope));

    assertThat(summary(problem)).isEqualTo("400 " + code + " 2:3");
  }

  @Test
  void takesAnExportBackAndSaysWhatItReplaces() {
    var body = envelopes("{`recordId`:`r`,`source`:`a`,`payload`:{`t`:1},`ingestedAt`:`x`}");

    assertThat(items(body)).containsExactly("{`t`:1}");
    assertThat(body.notes()).singleElement().asString().contains("recordId, ingestedAt");
  }

  @Test
  void holdsEachLimitExactly() {
    var deepest = "{`a`:".repeat(Limits.NESTING) + "1" + "}".repeat(Limits.NESTING);
    var most = "{}\n".repeat(Limits.REQUEST_RECORDS);

    assertThat(bare(ofSize(Limits.RECORD_BYTES)).items()).hasSize(1);
    assertThat(envelopes("[{`source`:`a`,`payload`:" + deepest + "}]").items()).hasSize(1);
    assertThat(bare(most).items()).hasSize(Limits.REQUEST_RECORDS);
    assertThat(summary(refusal(() -> bare("{}\n" + ofSize(Limits.RECORD_BYTES + 1)))))
        .isEqualTo("413 record_too_large 2:1");
    assertThat(summary(refusal(() -> bare("{`a`:" + deepest + "}"))))
        .isEqualTo("413 record_too_deep 1:1");
    assertThat(summary(refusal(() -> tolerant(most + "{}")))).isEqualTo("413 request_too_large");
    assertThat(summary(refusal(() -> bare("[".repeat(1 << 22))))).startsWith("400 malformed_json");
  }

  @Test
  void anEmptyArrayHoldsNoRecordsButAnEmptyBodyIsAMistake() {
    assertThat(bare("[]").items()).isEmpty();
    assertThat(summary(refusal(() -> bare(" \n")))).isEqualTo("400 empty_body");
  }

  @Test
  void keepsEachBadLineWholeAndTheOthersAsRecords() {
    assertThat(items(tolerant("{`n`:1}\r\n{`n`:\r\n{`n`:3} x\n200 OK\n\n[1,2]\n{`n`:6}")))
        .containsExactly(
            "{`n`:1}",
            "!malformed_json {`n`:",
            "!malformed_json {`n`:3} x",
            "!malformed_json 200 OK",
            "[1,2]",
            "{`n`:6}");
  }

  @Test
  void clipsAHugeLineAndKeepsItsNeighboursInTheSameArray() {
    var items = tolerant("[{}," + ofSize(3 << 20) + "," + ofSize(2 << 20) + ",{}]").items();

    assertThat(items).hasSize(4);
    assertThat(items.subList(1, 3))
        .map(Incoming.Invalid.class::cast)
        .map(item -> List.of(item.code(), item.line().length(), item.truncated()))
        .containsExactly(
            List.of("record_too_large", 2 << 20, true),
            List.of("record_too_large", 2 << 20, false));
  }

  @Test
  void aBadEnvelopeCountsUnderTheSourceThatItShows() {
    var body =
        read(text("{`source`:`a`,`payload`:{\nplain\n{`t`:1}"), null, null, "invalid=dead-letter");

    assertThat(body.items()).map(Incoming::source).containsExactly("a", "*", "*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[{`source`:`a`,`payload`:{}},{`source`:`b`,`payload`:{]|*",
        "[{`source`:`a`,`payload`:{,{`Source`:`b`,`payload`:{}}]|*",
        "[{`source`:`a`,`payload`:{}},{`source`:`a`,`payload`:{]|a"
      })
  void aBadLineOfSeveralSourcesCountsUnderNone(String line, String source) {
    assertThat(read(text(line), null, null, "invalid=dead-letter").items())
        .map(Incoming::source)
        .containsExactly(source);
  }

  @Test
  void passesEveryValueOfTheJsonTestSuiteOnUnchanged() throws IOException {
    try (var files = Files.list(RealServers.data().resolve("json-test-suite"))) {
      var all = files.toList();
      assertThat(all).hasSizeGreaterThan(90);
      for (var file : all) {
        var json = Bytes.utf8("{\"v\": [" + Files.readString(file) + "]}");
        assertThat(read(json, "s", null, "").items())
            .as(file.toString())
            .containsExactly(new Incoming.Valid("s", null, json));
      }
    }
  }
}
