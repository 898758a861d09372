package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.Installation;
import weir.testing.RealServers;
import weir.testing.Setup;
import weir.testing.WeirProcess;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Numbers;

/// The client commands against a real embedded Weir.
class CommandsTest {
  private static Installation installation;
  private static WeirProcess server;

  @TempDir Path folder;

  @BeforeAll
  static void serve() {
    installation = Setup.EMBEDDED.install();
    server = installation.serve();
  }

  @AfterAll
  static void stop() throws IOException {
    installation.close();
  }

  private Run weir(String... args) throws IOException {
    return Run.weir(folder, server.url().toString(), args);
  }

  private List<Object> payloads(String source) throws Exception {
    var query = weir("query", source, "--all", "--order", "asc", "--format", "ndjson").finish();
    assertThat(query.exit()).as(query.err()).isZero();
    return query.json().stream().map(record -> Json.read(record.get("payload").bytes())).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "penguins.json, 344",
    "birdstrikes.csv, 10000",
    "machine-temperature.csv, 22695",
    "earthquakes.ndjson, 1707"
  })
  void everyValueOfAPublicFileComesBackInOrder(String name, int records) throws Exception {
    var file = RealServers.data().resolve(name);

    var ingest = weir("ingest", name, file.toString()).finish();

    assertThat(ingest.exit()).as(ingest.err()).isZero();
    assertThat(ingest.json().getFirst().get("stored").count()).isEqualTo(records);
    var expected = rowsOf(file);
    expected.forEach(row -> ((Map<?, ?>) row).values().removeIf(Objects::isNull));
    assertThat(payloads(name)).isEqualTo(expected);
  }

  @Test
  void anInterruptedBatchResumesWithEachRecordStoredOnce() throws Exception {
    int records = 200_000;
    Files.write(
        folder.resolve("big.ndjson"),
        IntStream.range(0, records).mapToObj(n -> "{\"n\":" + n + "}").toList());
    // Interpreted, it is slow enough to be caught between its ten chunks.
    var first = weir("ingest", "big", "big.ndjson").javaOption("-Xint").start();
    eventually().until(() -> server.api().get("/api/ingestion/latest/big").status() == 200);
    first.process().destroy();
    var advice = first.finish().err().strip();
    assertThat(advice).contains("To resume");

    var batch = advice.substring(advice.lastIndexOf(' ') + 1);
    var second = weir("ingest", "big", "big.ndjson", "--batch", batch).finish();

    assertThat(second.exit()).as(second.err()).isZero();
    var summary = second.json().getFirst();
    assertThat(summary.get("stored").count()).isEqualTo(records);
    assertThat(summary.get("duplicate").count()).isPositive();
    assertThat(second.err()).contains("None was stored twice");
    assertThat(payloads("big"))
        .isEqualTo(LongStream.range(0, records).mapToObj(n -> Map.of("n", n)).toList());
  }

  @Test
  void aBatchNameCannotBeReusedForOtherRecords() throws Exception {
    weir("ingest", "reuse", "-", "--batch", "once").stdin("{\"n\":1}").finish();

    var again = weir("ingest", "reuse", "-", "--batch", "once").stdin("{\"n\":2}").finish();

    assertThat(again.exit()).isEqualTo(Exit.FAILED);
    assertThat(again.err()).contains("choose another name").hasLineCount(1);
  }

  @Test
  void deadLettersShowInTheExitCodesAndTheList() throws Exception {
    var ingest = weir("ingest", "mixed", "-").stdin("[[1,2],{\"n\":1},{}]").finish();
    var status = weir("status").finish();
    var list = weir("dlq", "list", "--source", "mixed").finish();

    assertThat(ingest.exit()).isEqualTo(Exit.NEEDS_ATTENTION);
    assertThat(status.exit()).isEqualTo(Exit.NEEDS_ATTENTION);
    assertThat(status.json().getFirst().get("openDeadLetters").count()).isEqualTo(2);
    assertThat(status.out()).containsOnlyOnce("\"sources\":").contains("\"sources\":[{");
    assertThat(list.json())
        .map(letter -> letter.get("code").text())
        .hasSize(2)
        .contains("empty_record");
  }

  @Test
  void everyOutputKeepsEveryDigit() throws Exception {
    var source = "Zoë & 東京?";
    weir("ingest", source, "-")
        .stdin("{\"a\":9007199254740993,\n\"b\":0.1234567890123456789}")
        .finish();

    for (var command :
        List.of(
            weir("latest", source),
            weir("latest", source, "--format", "table"),
            weir("query", source),
            weir("query", source, "--format", "table"),
            weir("query", source, "--format", "csv"))) {
      assertThat(command.finish().out())
          .as(command.err())
          .contains("9007199254740993", "0.1234567890123456789");
    }
  }

  @Test
  void aLimitHoldsAcrossPagesAndInCsv() throws Exception {
    var rows = IntStream.range(0, 1200).mapToObj(String::valueOf).toList();
    weir("ingest", "paged", "-").stdin("n\n" + String.join("\n", rows)).finish();

    var json = weir("query", "paged", "--limit", "1100").finish();
    var csv = weir("query", "paged", "--limit", "2", "--format", "csv").finish();

    assertThat(json.json())
        .map(record -> record.get("payload").get("n").text())
        .isEqualTo(rows.reversed().subList(0, 1100));
    assertThat(json.err()).contains("--all");
    assertThat(csv.out().lines()).hasSize(3).last().asString().endsWith(",1198");
  }

  @Test
  void aBadValueIsMisuseAndAnAbsentRecordIsAFailure() throws Exception {
    var misuse = weir("query", "--from", "yesteryear").finish();
    var absent = weir("latest", "never-seen").finish();

    assertThat(misuse.exit()).as(misuse.err()).isEqualTo(Exit.MISUSE);
    assertThat(absent.exit()).isEqualTo(Exit.FAILED);
    assertThat(absent.err()).contains("never-seen").hasLineCount(1);
    assertThat(absent.out()).isEmpty();
  }

  /// Reads a clean file without Weir's own readers.
  private static List<?> rowsOf(Path file) throws IOException {
    if (file.toString().endsWith(".ndjson")) {
      return Files.readAllLines(file).stream().map(line -> Json.read(Bytes.utf8(line))).toList();
    }
    if (file.toString().endsWith(".json")) {
      return (List<?>) Json.read(Bytes.of(Files.readAllBytes(file)));
    }
    var rows = new ArrayList<Map<String, Object>>();
    try (var csv = CsvReader.builder().ofNamedCsvRecord(file)) {
      for (var record : csv) {
        var row = new LinkedHashMap<String, Object>(record.getFieldsAsMap());
        row.values().removeIf(""::equals);
        row.replaceAll((_, cell) ->
            cell.toString().matches("[\\d.]+") ? Numbers.parse(cell.toString()) : cell);
        rows.add(row);
      }
    }
    return List.copyOf(rows);
  }
}
