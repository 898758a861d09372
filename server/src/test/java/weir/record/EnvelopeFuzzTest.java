package weir.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import weir.format.EnvelopeReader;
import weir.format.RawJson;
import weir.testing.Fuzzing;
import weir.value.Bytes;

class EnvelopeFuzzTest {
  static Stream<byte[]> messages() {
    return Fuzzing.seeds(
        "{~recordId~:~a~,~source~:~s~,~ingestedAt~:~2026-01-31T10:00:00.1234567+01:00~,~payload~:{~n~:[1e9,~é~]}}",
        "{~Payload~:7 ,~RecordId~:1,~source~:~s~,~batch~:~b~,~ingestedAt~:~2026-01-31~,~\\ud83d~:1}",
        "{~invalid~:{~code~:~x~,~truncated~:true},~webhook~:true}");
  }

  /// No message makes the reader throw, and a payload is the stretch that Weir's own scanner finds.
  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void messages(byte[] input) {
    var message = Bytes.of(input);
    assertThat(EnvelopeReader.isJson(message)).isEqualTo(Fuzzing.isJson(input));
    if (new EnvelopeReader().read(message) instanceof Envelope.Valid valid) {
      Digests.of(valid);
      var payloads = new ArrayList<>(List.of(RawJson.NULL.bytes()));
      RawJson.of(input[0] < 0 ? message.slice(3, input.length) : message)
          .members()
          .forEach((name, value) -> {
            if (name.equalsIgnoreCase("payload")) {
              payloads.add(value.bytes());
            }
          });
      assertThat(valid.payload()).isIn(payloads);
    }
  }
}
