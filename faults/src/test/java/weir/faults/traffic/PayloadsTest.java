package weir.faults.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadsTest {
  private static final long SENT =
      Payloads.expected("s", "{\"a\":9007199254740993,\"b\":[0.10,null],\"c\":null}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | s | {"b":[1e-1,null],"a":9007199254740993}
          false | t | {"a":9007199254740993,"b":[0.1,null]}
          false | s | {"a":9007199254740992,"b":[0.1,null]}
          false | s | {"a":"9007199254740993","b":[0.1,null]}
          false | s | {"a":9007199254740993,"b":[0.1000000000000000001,null]}
          false | s | {"a":9007199254740993,"b":[null,0.1]}
          false | s | {"a":9007199254740993,"b":[0.1,null],"c":null}
          """)
  void aFingerprintGoesByValuesAndNotBySpelling(boolean same, String source, String payload) {
    var record =
        "{\"recordId\":\"%s\",\"source\":\"%s\",\"payload\":%s}"
            .formatted(new UUID(0, 1), source, payload);

    assertThat(Payloads.copyOf(Payloads.JSON.readTree(record)).fingerprint() == SENT)
        .isEqualTo(same);
  }
}
