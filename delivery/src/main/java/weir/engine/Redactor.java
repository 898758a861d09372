package weir.engine;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.value.Bytes;

/// Takes credentials out of what an API says, since error replies often repeat the request.
final class Redactor {
  private static final int QUOTED_CHARACTERS = 1000;
  private static final int SEARCHED_BYTES = 32 << 10;

  /// A shorter header value is no credential, and hiding it would garble the reply.
  private static final int SHORTEST_CREDENTIAL = 8;

  private static final Pattern URL_PART = Pattern.compile("[^/?&=#]+");
  private static final Pattern QUERY_VALUE = Pattern.compile("(?<==)[^&#{}]+(?=[&#]|$)");

  /// How each secret reads, by the secret.
  private final Map<String, Set<String>> spellings = new ConcurrentHashMap<>();

  Redactor(DeliverySettings settings) {
    var urls = new ArrayList<>(settings.urls());
    var others = new ArrayList<>(settings.headers().values());
    if (settings.oauth2() != null) {
      var oauth2 = settings.oauth2();
      urls.add(oauth2.tokenUrl());
      others.addAll(List.of(oauth2.clientId(), oauth2.clientSecret()));
    }
    Stream.concat(urls.stream(), others.stream())
        .flatMap(secret -> secret.revealVariables().stream())
        .forEach(this::add);
    for (var url : urls) {
      // A variable may hold a whole URL, of which an API repeats only the path or one parameter.
      url.revealVariables().forEach(value -> hideEach(URL_PART, value));
      hideEach(QUERY_VALUE, url.written());
    }
  }

  private void hideEach(Pattern part, String text) {
    part.matcher(text).results().forEach(found -> hide(found.group()));
  }

  private void add(String secret) {
    spellings.put(secret, Reading.allOf(secret).stream().map(Reading::text).collect(toSet()));
  }

  /// Also hides a credential that came from no variable. A scheme such as `Bearer` may lead it.
  void hide(String credential) {
    var bare = bare(credential);
    if (bare.length() >= SHORTEST_CREDENTIAL) {
      add(bare);
    }
  }

  void forget(String credential) {
    spellings.remove(bare(credential));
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
    var hidden = withoutSecrets(text).replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return hidden.codePointCount(0, hidden.length()) > QUOTED_CHARACTERS
        ? hidden.substring(0, hidden.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "..."
        : hidden;
  }

  private String withoutSecrets(String text) {
    var secret = new BitSet();
    for (var reading : Reading.allOf(text)) {
      spellings.values().forEach(all -> all.forEach(spelling -> reading.mark(spelling, secret)));
    }
    var hidden = new StringBuilder();
    int done = 0;
    for (int at = secret.nextSetBit(0); at >= 0; at = secret.nextSetBit(done)) {
      hidden.append(text, done, at).append("***");
      done = secret.nextClearBit(at);
    }
    return hidden.append(text, done, text.length()).toString();
  }
}
