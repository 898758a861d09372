package weir.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static weir.rules.Outcomes.NOW;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import weir.fault.Problem;
import weir.value.Bytes;

class WebhookTest {
  private static final String BODY = "{\"id\":\"evt_1\"}";

  private static SourceRules webhook(String options) {
    return Outcomes.rules("webhook: {secret: '${WEIR_SECRET_S}', verify: " + options + "}");
  }

  private static Webhook.Verified verify(
      SourceRules rules, Map<String, String> headers, String body) {
    return rules.webhook().orElseThrow().verify(headers::get, Bytes.utf8(body), NOW);
  }

  static int status(SourceRules rules, Map<String, String> headers, String body) {
    return catchThrowableOfType(Problem.class, () -> verify(rules, headers, body)).status();
  }

  private static String hmac(String text) throws GeneralSecurityException {
    var mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec("s3cret".getBytes(UTF_8), "HmacSHA256"));
    return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
  }

  @Test
  void githubSignsTheBodyAsItWasSent() throws GeneralSecurityException {
    var github = webhook("github");
    var form = "payload=%7B%22a%22%3A%22%C3%A9+b%22%7D";
    var headers = Map.of("X-Hub-Signature-256", "sha256=" + hmac(form), "X-GitHub-Delivery", "d1");

    assertThat(verify(github, headers, form))
        .isEqualTo(new Webhook.Verified("d1", Bytes.utf8("{\"a\":\"é b\"}")));
    assertThat(status(github, headers, form + "+")).isEqualTo(401);
    assertThat(status(github, Map.of(), form)).isEqualTo(401);
  }

  @Test
  void stripeSignsTheBodyAndARecentTime() throws GeneralSecurityException {
    var stripe = webhook("stripe");

    assertThat(verify(stripe, stripeHeader(-300), BODY).deliveryId()).isEqualTo("evt_1");
    assertThat(status(stripe, stripeHeader(-301), BODY)).isEqualTo(401);
    assertThat(status(stripe, stripeHeader(0), "{}")).isEqualTo(401);
    assertThat(status(stripe, Map.of("Stripe-Signature", "t=soon,v1="), BODY)).isEqualTo(401);
  }

  private static Map<String, String> stripeHeader(int seconds) throws GeneralSecurityException {
    long time = NOW.getEpochSecond() + seconds;
    return Map.of("Stripe-Signature", "t=" + time + ",v1=00,v1=" + hmac(time + "." + BODY));
  }

  @Test
  void aTokenComesAsABearerOrInAChosenHeader() {
    var custom = webhook("token, header: X-Token, id-header: X-Id");

    assertThat(
            verify(webhook("token"), Map.of("Authorization", "bearer s3cret"), BODY).deliveryId())
        .isNull();
    assertThat(verify(custom, Map.of("X-Token", "s3cret", "X-Id", "9"), BODY).deliveryId())
        .isEqualTo("9");
    assertThat(status(custom, Map.of("X-Token", "s3cre"), BODY)).isEqualTo(401);
  }
}
