package weir.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.format.Reading.text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.core.ObjectReadContext;
import weir.fault.Problem;
import weir.value.Bytes;
import weir.value.Json;

class JsonScannerTest {
  private static final byte[] SEED =
      text("{`a`:[1,-0.5e+3,true,false,null,{},[]],\n`é€😀`:{`b`:`a longer text \\n\\u00e9\\``}}")
          .array();
  private static final byte[] SYNTAX = text("{}[]`,:\\-+.e0u \n").array();

  @Test
  void agreesWithJacksonAndTheJdksDecoderOnDamagedJson() {
    var random = new Random(1);
    int accepted = 0;
    for (int round = 0; round < 50_000; round++) {
      var json =
          Arrays.copyOf(SEED, SEED.length - (round % 10 == 0 ? random.nextInt(SEED.length) : 0));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        json[random.nextInt(json.length)] =
            random.nextBoolean() ? SYNTAX[random.nextInt(SYNTAX.length)] : (byte) random.nextInt();
      }
      boolean ours = scans(json);
      assertThat(ours).as(() -> new String(json, UTF_8)).isEqualTo(parses(json));
      accepted += ours ? 1 : 0;
    }
    assertThat(accepted).isBetween(2_000, 48_000);
  }

  @Test
  void takesAValueApartWithoutChangingIt() {
    var json = RawJson.of(text(" {`a`:1, `a`:[ 1e999999999999 ,\n{`k\\n`:`x\\ty`}], `b`:null} "));

    var items = json.get("a").items();
    assertThat(items.getFirst()).hasToString("1e999999999999");
    assertThat(items.getLast().get("k\n").text()).isEqualTo("x\ty");
    assertThat(json.get("absent").isNull()).isTrue();
    assertThat(json.toString()).doesNotContain("\n");
  }

  private static boolean scans(byte[] json) {
    try {
      RawJson.of(Bytes.of(json));
      return true;
    } catch (Problem _) {
      return false;
    }
  }

  private static boolean parses(byte[] json) {
    try (var parser =
        Json.FACTORY.createParser(
            ObjectReadContext.empty(),
            UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString())) {
      if (parser.nextToken() == null) {
        return false;
      }
      parser.skipChildren();
      return parser.nextToken() == null;
    } catch (CharacterCodingException | JacksonException _) {
      return false;
    }
  }
}
