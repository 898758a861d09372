package weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.ObjectReadContext;
import weir.value.Json;

/// What the fuzz tests share.
public final class Fuzzing {
  public static final String DURATION = "40s";

  private Fuzzing() {}

  /// Inputs to start from, in which ~ stands for a double quote.
  public static Stream<byte[]> seeds(String... texts) {
    return Stream.of(texts).map(text -> text.replace('~', '"').getBytes(UTF_8));
  }

  /// Whether Jackson and the JDK's decoder take it for one JSON value.
  public static boolean isJson(byte[] json) {
    try (var parser =
        Json.FACTORY.createParser(
            ObjectReadContext.empty(),
            UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString())) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (CharacterCodingException | JacksonException _) {
      return false;
    }
  }
}
