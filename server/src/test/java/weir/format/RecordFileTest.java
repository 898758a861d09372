package weir.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.format.Reading.gzip;
import static weir.format.Reading.refusal;
import static weir.format.Reading.summary;
import static weir.format.Reading.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFileTest {
  /// About 20 MB, which is more than twice what the reader holds at a time.
  private static final List<String> MANY =
      IntStream.range(0, 20_000)
          .mapToObj(i -> "{`" + i + "`:`" + "é".repeat(i % 1000) + "`}")
          .toList();

  @TempDir Path folder;

  private RecordFile check(String name, byte[] content) throws IOException {
    return RecordFile.check(Files.write(folder.resolve(name), content), null, ReadOptions.NONE);
  }

  private RecordFile check(String name, String content) throws IOException {
    return check(name, text(content).array());
  }

  private static List<String> payloads(RecordFile file) throws IOException {
    var payloads = new ArrayList<String>();
    file.forEach(payload -> payloads.add(payload.toString().replace('"', '`')));
    assertThat(file.count()).isEqualTo(payloads.size());
    return payloads;
  }

  @Test
  void streamsLinesAndOneLongArrayAlike() throws IOException {
    assertThat(payloads(check("a.ndjson", String.join("\r\n", MANY)))).isEqualTo(MANY);
    assertThat(payloads(check("a.json", "[" + String.join(",", MANY) + "]"))).isEqualTo(MANY);
  }

  @Test
  void placesAFaultFarIntoAFile() {
    var array = "[" + String.join(",", MANY) + ",";

    assertThat(summary(refusal(() -> check("a.ndjson", String.join("\r\n", MANY) + "\r\n{x"))))
        .isEqualTo("400 malformed_json 20001:2");
    assertThat(summary(refusal(() -> check("a.json", array + "x]"))))
        .isEqualTo("400 malformed_json 1:" + (array.length() + 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 20, 20 << 20})
  void refusesARecordOverTheLimitWhileChecking(int size) {
    var cell = "x".repeat(size);

    assertThat(summary(refusal(() -> check("a.json", "{}\n{`v`:`" + cell + "`}"))))
        .isEqualTo("413 record_too_large 2:1");
    assertThat(summary(refusal(() -> check("a.csv", "v\n" + cell))))
        .isEqualTo("413 record_too_large 2:1");
  }

  @Test
  void typesAColumnByItsVeryLastCell() throws IOException {
    var payloads = payloads(check("a.csv", "zip\n" + "12345\n".repeat(100_000) + "00417\n"));

    assertThat(payloads.getFirst()).isEqualTo("{`zip`:`12345`}");
  }

  @Test
  void tellsTheFormatByTheExtensionOrElseByTheStart() throws IOException {
    assertThat(payloads(check("a", "\n [{`a`:1}]"))).containsExactly("{`a`:1}");
    assertThat(payloads(check("b", "[id],[n]\n1,2"))).containsExactly("{`[id]`:1,`[n]`:2}");
    assertThat(payloads(check("c.CSV", "{a}\n1"))).containsExactly("{`{a}`:1}");
    assertThat(payloads(check("d", gzip("{\"a\":\"é\"}".getBytes(UTF_16)))))
        .containsExactly("{`a`:`é`}");
    assertThat(refusal(() -> check("e.xlsx", "PK\3\4...")).detail())
        .contains("Save the sheet as CSV");
    assertThat(refusal(() -> check("f", "")).code()).isEqualTo("empty_body");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}\n", "a\n"})
  void refusesGzipThatIsCutShort(String line) throws IOException {
    var whole = gzip(text(line.repeat(100_000)).array());

    assertThat(refusal(() -> check("a.gz", Arrays.copyOf(whole, whole.length - 3))).code())
        .isEqualTo("bad_gzip");
  }

  @Test
  void leavesOutWhatIsAppendedAfterTheCheck() throws IOException {
    var file = check("a.csv", "n\n1\n");
    Files.writeString(folder.resolve("a.csv"), "not a number\n", APPEND);

    assertThat(payloads(file)).containsExactly("{`n`:1}");
  }
}
