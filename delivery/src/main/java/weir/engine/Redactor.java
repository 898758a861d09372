package weir.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import weir.settings.Secret;
import weir.value.Bytes;
import weir.value.Json;

/// Takes credentials out of what an API says, since error replies often repeat the request.
final class Redactor {
  private static final int QUOTED_CHARACTERS = 1000;
  private static final int SEARCHED_BYTES = 32 << 10;

  /// A shorter header value is no credential, and hiding it would garble the reply.
  private static final int SHORTEST_CREDENTIAL = 8;

  private final List<Secret> secrets = new ArrayList<>();
  private final Set<String> credentials = ConcurrentHashMap.newKeySet();

  Redactor(DeliverySettings settings) {
    secrets.addAll(settings.urls());
    secrets.addAll(settings.headers().values());
    if (settings.oauth2() != null) {
      var oauth2 = settings.oauth2();
      secrets.addAll(List.of(oauth2.tokenUrl(), oauth2.clientId(), oauth2.clientSecret()));
    }
  }

  /// Also hides a credential that came from no variable. A scheme such as `Bearer` may lead it.
  void hide(String credential) {
    var bare = bare(credential);
    if (bare.length() >= SHORTEST_CREDENTIAL) {
      credentials.add(bare);
    }
  }

  void forget(String credential) {
    credentials.remove(bare(credential));
  }

  private static String bare(String credential) {
    return credential.substring(credential.lastIndexOf(' ') + 1);
  }

  /// The start of a reply's body.
  String quote(Bytes body) {
    return quote(body.slice(0, Math.min(body.length(), SEARCHED_BYTES)).toString());
  }

  /// The start of `text`, on one line.
  String quote(String text) {
    var hidden = text;
    for (var credential : credentials) {
      var json = Json.write(credential).toString();
      hidden =
          hidden.replace(credential, "***").replace(json.substring(1, json.length() - 1), "***");
    }
    for (var secret : secrets) {
      hidden = secret.redact(hidden);
    }
    hidden = hidden.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return hidden.codePointCount(0, hidden.length()) > QUOTED_CHARACTERS
        ? hidden.substring(0, hidden.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "..."
        : hidden;
  }
}
