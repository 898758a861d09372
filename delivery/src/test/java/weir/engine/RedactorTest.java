package weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RedactorTest {
  private static Redactor redactor(String fields, String secret) {
    return new Redactor(Trees.settings(fields, Map.of("WEIR_SECRET_K", secret)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ab+c/d=&é",
        "ab+c\\/d=&\\u00e9",
        "ab\\u002Bc/d\\u003d\\u0026é",
        "ab%2Bc%2Fd%3D%26%C3%A9",
        "ab%2bc/d=&%c3%a9",
        "ab%252Bc%252Fd%253D%2526%25C3%25A9",
        "ab+c\\\\\\/d=&é",
        "ab c/d=&é",
        "ab&#43;c&#x2F;d=&amp;é"
      })
  void aSecretIsHiddenHoweverItIsEscapedAndTheRestStaysAsItCame(String echo) {
    var redactor =
        redactor(
            "'url':'http://127.0.0.1/','oauth2':{'token-url':'http://127.0.0.1/',"
                + "'client-id':'weir','client-secret':'${WEIR_SECRET_K}'}",
            "ab+c/d=&é");

    assertThat(redactor.quote("1%20\\/ [" + echo + "] 100% a+b " + echo))
        .isEqualTo("1%20\\/ [***] 100% a+b ***");
  }

  @Test
  void aSecretThatStandsInAUrlIsHiddenDecodedAndInPart() {
    var redactor =
        redactor(
            "'url':'${WEIR_SECRET_K}','bulk':{'url':'http://127.0.0.1/?key=written-out'}",
            "http://127.0.0.1/hooks/T0KEN-T0KEN?sig=ab%2Bcd%2Fef");

    assertThat(redactor.quote("No \\/hooks\\/T0KEN-T0KEN for ab+cd/ef or written-out"))
        .isEqualTo("No \\/hooks\\/*** for *** or ***");
  }

  @Test
  void aTokenIsHiddenUntilItIsForgotten() {
    var redactor = redactor("'url':'http://127.0.0.1/'", "");
    redactor.hide("Bearer abc/def+ghi");
    assertThat(redactor.quote("abc\\/def%2Bghi")).isEqualTo("***");

    redactor.forget("abc/def+ghi");
    assertThat(redactor.quote("abc/def+ghi")).isEqualTo("abc/def+ghi");
  }
}
