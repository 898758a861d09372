package weir.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fault.Problem;
import weir.record.Envelope;
import weir.record.EnvelopeWriter;
import weir.record.Incoming;
import weir.testing.Fuzzing;
import weir.value.Bytes;

class ReadersFuzzTest {
  private static final int JACKSONS_DEPTH = 500;

  static Stream<byte[]> jsonBodies() {
    return Fuzzing.seeds(
        "{~a~:[1,-0.5e+3,true,null,{}],~é😀~:~\\n\\u00e9~}",
        "[{~a~:1},\r\n2]",
        "{~Source~:~s~,~key~:7,~payload~:{~\\ud83d~:1}}\n{~source~:~t~,~batch~:1,\n[",
        "\ufeff{}");
  }

  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void jsonBodies(byte[] input) {
    var body = Bytes.of(input);
    var whole = unlessRefused(() -> RawJson.of(body));
    if (input.length < 2 * JACKSONS_DEPTH) {
      // Jackson refuses half a surrogate pair in a name, which the grammar allows.
      var halfless = new String(input, ISO_8859_1).replaceAll("\\\\u[dD]", "\\\\u0");
      assertThat(whole.isPresent()).isEqualTo(Fuzzing.isJson(halfless.getBytes(ISO_8859_1)));
    }
    for (var source : Arrays.asList("s", null)) {
      var strict = unlessRefused(() -> Reading.read(body, source, null, "").items());
      var lenient =
          unlessRefused(() -> Reading.read(body, source, null, "invalid=dead-letter").items());
      if (strict.isPresent()) {
        assertThat(lenient).isEqualTo(strict);
      }
      lenient.orElse(List.of()).forEach(ReadersFuzzTest::survivesTheLog);
    }
  }

  private static void survivesTheLog(Incoming item) {
    var message = new EnvelopeWriter(Instant.EPOCH, null, false, 1 << 20).write("id", item, null);
    var read = new EnvelopeReader().read(message);
    assertThat(read.source()).isEqualTo(item.source());
    switch (item) {
      case Incoming.Valid valid ->
          assertThat(read)
              .isEqualTo(
                  new Envelope.Valid(
                      "id", item.source(), null, Instant.EPOCH, valid.payload(), false));
      case Incoming.Invalid invalid ->
          assertThat(((Envelope.Invalid) read).fate().code()).isEqualTo(invalid.code());
    }
  }

  static Stream<byte[]> csvTypes() {
    return Fuzzing.seeds(
        "a,b,c\n1.5,TRUE,~x,~~y~\n-2e3,false,007\n",
        "Title\n\na;b\n1.234,5;+3\n,5;−1'000\n",
        "sep=|\r\nn|m\r\n|kg\r\na|1\r\nb|2\r\nTotal|3\r\n",
        "a\tb\n~1,000~\t$5\n2.5\t\n");
  }

  /// Typing may change a cell's spelling, but neither its digits nor its text.
  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void csvTypes(byte[] input) {
    var body = Bytes.of(input);
    unlessRefused(() -> Reading.read(body, "s", "text/csv", "invalid=dead-letter&decimal=comma"));
    var typed = unlessRefused(() -> Reading.read(body, "s", "text/csv", ""));
    var asText = unlessRefused(() -> Reading.read(body, "s", "text/csv", "types=text"));
    if (typed.isEmpty() || asText.isEmpty()) {
      return;
    }
    var notes = String.join(" ", typed.get().notes());
    int first = notes.contains("Passed over the row of units") ? 1 : 0;
    int last = notes.contains("Passed over the row of totals") ? 1 : 0;
    var rows = typed.get().items();
    assertThat(asText.get().items()).hasSize(first + rows.size() + last);
    for (int i = 0; i < rows.size(); i++) {
      var cells = cellsOf(rows.get(i));
      var texts = cellsOf(asText.get().items().get(first + i));
      assertThat(cells.keySet()).isEqualTo(texts.keySet());
      cells.forEach((name, cell) -> isAsTyped(cell, texts.get(name).text()));
    }
  }

  private static Map<String, RawJson> cellsOf(Incoming row) {
    var json = ((Incoming.Valid) row).payload();
    assertThat(Fuzzing.isJson(json.toArray())).isTrue();
    return RawJson.of(json).members();
  }

  private static void isAsTyped(RawJson cell, String text) {
    if (cell.isNumber()) {
      assertThat(digitsOf(cell.text())).isEqualTo(digitsOf(text));
    } else {
      assertThat(cell.isNull() ? "" : cell.text().strip()).isEqualToIgnoringCase(text.strip());
    }
  }

  private static String digitsOf(String number) {
    return number.replace('−', '-').replaceAll("[^-0-9eE]", "").replaceFirst("^(-?)0+", "$1");
  }

  private static <T> Optional<T> unlessRefused(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (Problem _) {
      return Optional.empty();
    }
  }
}
