package weir.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DeliverySettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'timeout':'5s'                                            | url              | required
          'url':'ftp://a.example/x'                                 | url              | http://
          'url':'http://my_api/x'                                   | url              | underscore
          'url':'http://{host}/x'                                   | url              | choose the host
          'url':'http://a.example{path}'                            | url              | choose the host
          'url':'http://a.example/{id'                              | url              | never closed
          'url':'http://a.example/a b'                              | url              | not a URL
          'url':'http://u:p@a.example/'                             | url              | Authorization
          'url':'http://a.example','bulk':{'url':'http://b/{id}'}   | bulk.url         | many records
          'url':'http://a.example','bulk':{'max-records':5}         | bulk.url         | required
          'url':'http://a.example','concurency':2                   | concurency       | concurrency
          'url':'http://a.example','timeout':'0s'                   | timeout          | above zero
          'url':'http://a.example','headers':{'Host':'b'}           | headers.Host     | cannot be given
          'url':'http://a.example','headers':{'A':'b\\nc'}          | headers.A        | one line
          'url':'http://a.example','on-status':{'4xx':'done'}       | on-status.4xx    | 200 to 599
          'url':'http://a.example','on-status':{'404':'deadletter'} | on-status.404    | dead-letter
          'url':'http://a.example','delete':{'url':'http://b'}      | delete.when      | required
          """)
  void aMistakeIsNamedWithItsKey(String fields, String key, String advice) {
    var setting = Trees.setting(fields, Map.of());
    DeliverySettings.read(setting);

    assertThat(setting.mistakes())
        .singleElement()
        .satisfies(mistake -> {
          assertThat(mistake.key()).isEqualTo(key);
          assertThat(mistake.message()).contains(advice);
        });
  }

  @Test
  void aMissingOrMalformedSecretStopsTheEngineWithoutShowingIt() {
    var fields = "'url':'http://a.example','headers':{'X-Key':'${WEIR_SECRET_K}'}";

    assertThatThrownBy(() -> Engine.start(Trees.settings(fields, Map.of())))
        .isInstanceOf(Unusable.class)
        .hasMessageContaining("WEIR_SECRET_K");
    var env = Map.of("WEIR_SECRET_K", "first\nsecond");
    assertThatThrownBy(() -> Engine.start(Trees.settings(fields, env)))
        .hasMessageContaining("headers.X-Key")
        .hasMessageNotContaining("first");
  }
}
