package weir.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fault.Problem;
import weir.http.TimeParameter;
import weir.settlement.Watermark;
import weir.store.RecordKey;
import weir.testing.Fuzzing;

/// The texts that Weir hands out and takes back: each reads back as what was written.
class TokensFuzzTest {
  static Stream<byte[]> cursors() {
    return Stream.of(
        Base64.getUrlDecoder()
            .decode(
                new Cursor(Direction.ASC, new RecordKey(Instant.EPOCH, "id", "é"), Instant.EPOCH)
                    .toString()));
  }

  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void cursors(byte[] input) {
    readsBack(Base64.getUrlEncoder().withoutPadding().encodeToString(input), Cursor::parse);
    readsBack(new String(input, UTF_8), Cursor::parse);
  }

  static Stream<byte[]> positions() {
    return Fuzzing.seeds(
        "aZ_-9:0:17,b:11:0",
        "aZ_-9:-1:17",
        "now-1.5h",
        "2026-01-31 08:00:00.5 01:00",
        "1700000000000");
  }

  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void positions(byte[] input) {
    var text = new String(input, UTF_8);
    readsBack(text, one -> Watermark.parse(List.of(one)));
    readsBack(text, one -> Bookmark.parse(one).toString());
    readsBack(text, one -> TimeParameter.parse("from", one, Instant.EPOCH));
  }

  private static void readsBack(String text, Function<String, Object> parser) {
    Object value;
    try {
      value = parser.apply(text);
    } catch (Problem _) {
      return;
    }
    assertThat(parser.apply(value.toString())).isEqualTo(value);
  }
}
