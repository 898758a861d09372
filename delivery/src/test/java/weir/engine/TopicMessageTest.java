package weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.value.Bytes;

final class TopicMessageTest {
  /// A stretch in the middle of an array, as a message may be.
  private static TopicMessage read(String text) {
    var padded = Bytes.utf8("###" + text + "###");
    return TopicMessage.read(padded.slice(3, padded.length() - 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":1e400}                             | {"a":1e400}
          {"schema":{"type":"x"},"payload":{"a":1}} | {"a":1}
          {"payload":"é","schema":null}           | "é"
          {"schema":null,"payload":12}            | 12
          {"schema":"v2","payload":1}             | {"schema":"v2","payload":1}
          {"schema":{},"payload":1,"id":2}        | {"schema":{},"payload":1,"id":2}
          \uFEFF [1, 2]                           | [1, 2]
          7                                       | 7
          """)
  void jsonIsKeptAsWrittenLessConnectsWrapper(String message, String content) {
    assertThat(read(message)).isEqualTo(new TopicMessage.Content(Bytes.utf8(content)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{\"schema\":null,\"payload\":null}"})
  void aNullHoldsNothing(String message) {
    assertThat(read(message)).isEqualTo(new TopicMessage.Nothing());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"a\":", "{} {}", "hello", "{\"a\":[1}"})
  void anythingElseIsRefused(String message) {
    assertThat(read(message)).isInstanceOf(TopicMessage.NotJson.class);
  }

  @Test
  void bytesThatAreNotUtf8AreRefused() {
    assertThat(TopicMessage.read(Bytes.of(new byte[] {'"', (byte) 0xE9, '"'})))
        .isInstanceOf(TopicMessage.NotJson.class);
    assertThat(TopicMessage.read(Bytes.of(new byte[] {'{', 0, '}', 0})))
        .isInstanceOf(TopicMessage.NotJson.class);
  }
}
