package weir.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.engine.DeliverySettings.ClientAuth;
import weir.engine.DeliverySettings.OAuth2;
import weir.value.InexactValue;
import weir.value.Json;

/// Gets OAuth 2 access tokens by the client credentials grant. Concurrent calls share one token.
final class Tokens {
  private static final int TOKENS_KEPT_HIDDEN = 8;

  private final Http http;
  private final Redactor redactor;
  private final HttpRequest request;
  private final ArrayDeque<String> hidden = new ArrayDeque<>();
  private @Nullable String token;
  private long fetchedAt;
  private long lifetime;

  Tokens(OAuth2 settings, Http http, Redactor redactor) {
    this.http = http;
    this.redactor = redactor;
    var url = Unusable.at("oauth2.token-url", () -> new UrlTemplate(settings.tokenUrl()).fixed());
    var id = encode(Unusable.at("oauth2.client-id", settings.clientId()::reveal));
    var secret = Unusable.at("oauth2.client-secret", settings.clientSecret()::reveal);
    var basic = Base64.getEncoder().encodeToString((id + ":" + encode(secret)).getBytes(UTF_8));
    redactor.hide(secret);
    redactor.hide(basic);

    var builder = Http.request(url).header("Content-Type", "application/x-www-form-urlencoded");
    var form = new StringJoiner("&").add("grant_type=client_credentials");
    if (settings.clientAuth() == ClientAuth.BASIC) {
      builder.header("Authorization", "Basic " + basic);
    } else {
      form.add("client_id=" + id).add("client_secret=" + encode(secret));
    }
    if (settings.scope() != null) {
      form.add("scope=" + encode(settings.scope()));
    }
    if (settings.audience() != null) {
      form.add("audience=" + encode(settings.audience()));
    }
    request = builder.POST(BodyPublishers.ofString(form.toString())).build();
  }

  /// A token that is not about to expire, and is not the one that the API has just `rejected`.
  ///
  /// @throws IOException with a message that says why there is none
  synchronized String get(@Nullable String rejected) throws IOException, InterruptedException {
    if (token == null || token.equals(rejected) || System.nanoTime() - fetchedAt > lifetime) {
      token = null;
      token = fetch();
    }
    return token;
  }

  private String fetch() throws IOException, InterruptedException {
    fetchedAt = System.nanoTime();
    var reply = http.send(request);
    if (reply.status() / 100 != 2) {
      throw new IOException("it answered " + reply.status() + " " + redactor.quote(reply.body()));
    }
    var fields = fields(reply);
    if (!(fields.get("access_token") instanceof String fresh) || !fresh.matches("\\p{Graph}+")) {
      throw new IOException("its reply holds no usable access_token");
    }
    var seconds = String.valueOf(fields.get("expires_in"));
    lifetime =
        seconds.matches("\\d{1,9}")
            ? Duration.ofSeconds(Long.parseLong(seconds)).toNanos() / 10 * 9
            : Long.MAX_VALUE;
    if (!hidden.contains(fresh)) {
      hidden.add(fresh);
      redactor.hide(fresh);
      if (hidden.size() > TOKENS_KEPT_HIDDEN) {
        redactor.forget(hidden.remove());
      }
    }
    return fresh;
  }

  private static Map<?, ?> fields(Reply reply) {
    try {
      return Json.read(reply.body()) instanceof Map<?, ?> fields ? fields : Map.of();
    } catch (JacksonException | InexactValue _) {
      return Map.of();
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
