package weir.store.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.BsonBinaryReader;
import org.bson.BsonBinaryWriter;
import org.bson.io.BasicOutputBuffer;
import org.junit.jupiter.params.provider.MethodSource;
import weir.record.Fate;
import weir.rules.Cleaning;
import weir.rules.Pipeline;
import weir.rules.SourceRules;
import weir.testing.Api;
import weir.testing.Fuzzing;
import weir.value.Bytes;
import weir.value.Json;

class JsonBsonFuzzTest {
  private static final Pattern HUGE_EXPONENT = Pattern.compile("[eE][-+]?\\d{10}");
  private static final SourceRules KEEP_ALL =
      Pipeline.load("sources: {s: {nulls: keep}}", Map.of(), Map.of()).rulesFor("s");

  static Stream<byte[]> payloads() {
    return Fuzzing.seeds(
        "{~a~:[9007199254740993,-0.0,0.1234567890123456789,1e6144,1E-6176,2147483648,1.50],~$d~:{~~:null,~b.c~:true}}",
        "{~a~:~\\u0000\\ud83d\\ude00é\\/~,~a~:4.9e-324, ~n~:123456789012345678901234567890}");
  }

  /// What cleaning keeps comes back from BSON as Jackson read it before.
  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void payloads(byte[] input) {
    if (!Fuzzing.isJson(input)) {
      return;
    }
    switch (KEEP_ALL.clean(Bytes.of(input), Instant.EPOCH)) {
      case Cleaning.Kept(var payload) -> {
        var back = throughBson(payload);
        assertThat(back).isEqualTo(payload);
        // Jackson cannot read a zero whose exponent is past the range of an int.
        var sent = new String(input, UTF_8);
        if (!HUGE_EXPONENT.matcher(sent).find()) {
          assertThat(
                  Api.JSON.readTree(back.toString()).equals(Api.BY_VALUE, Api.JSON.readTree(sent)))
              .isTrue();
        }
      }
      case Cleaning.Stopped(var fate) ->
          assertThat(((Fate.DeadLetter) fate).code())
              .isIn("empty_record", "not_an_object", "inexact_value", "too_deep");
    }
  }

  private static Bytes throughBson(Bytes json) {
    var bson = new BasicOutputBuffer();
    try (var in = Json.parser(json);
        var out = new BsonBinaryWriter(bson)) {
      in.nextToken();
      JsonBson.toBson(in, out);
    }
    try (var in = new BsonBinaryReader(ByteBuffer.wrap(bson.toByteArray()))) {
      in.readBsonType();
      return Json.generate(out -> JsonBson.toJson(in, out));
    }
  }
}
