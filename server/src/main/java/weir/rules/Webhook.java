package weir.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.settings.Secret;
import weir.settings.Setting;
import weir.value.Bytes;

/// Proves that a request comes from the sender who holds a source's secret.
public final class Webhook {
  /// A genuine request: its JSON, and the id that the sender repeats when it sends it again.
  public record Verified(@Nullable String deliveryId, Bytes body) {}

  private enum Scheme {
    GITHUB,
    STRIPE,
    TOKEN
  }

  private static final Duration STRIPE_TOLERANCE = Duration.ofMinutes(5);
  private static final Field STRIPE_ID = Field.parse("id");
  private static final Bytes GITHUB_FORM = Bytes.utf8("payload=");
  private static final String BEARER = "Bearer ";

  private final Scheme scheme;
  private final Secret secret;
  private final String tokenHeader;
  private final String idHeader;

  private Webhook(Scheme scheme, Secret secret, String tokenHeader, String idHeader) {
    this.scheme = scheme;
    this.secret = secret;
    this.tokenHeader = tokenHeader;
    this.idHeader = idHeader;
  }

  static Optional<Webhook> read(Setting setting) {
    if (!setting.isPresent()) {
      return Optional.empty();
    }
    var scheme = setting.get("verify").required().choice(Scheme.class);
    var secret = setting.get("secret").required().secret();
    if (secret.filter(found -> found.written().isBlank()).isPresent()) {
      setting.get("secret").mistake("The secret is empty.");
    }
    var tokenHeader = setting.get("header").as(Options::headerName);
    var idHeader = setting.get("id-header").as(Options::headerName);
    if (scheme.orElse(Scheme.TOKEN) != Scheme.TOKEN
        && (tokenHeader.isPresent() || idHeader.isPresent())) {
      setting.mistake("header and id-header are only for verify: token.");
    }
    return scheme.flatMap(chosen ->
        secret.map(key ->
            new Webhook(
                chosen, key, tokenHeader.orElse("Authorization"), idHeader.orElse("Webhook-Id"))));
  }

  /// Checks a request, in time that tells nothing of the secret.
  ///
  /// @param header finds a header by name, in any letter case
  /// @param body exactly as it was signed
  /// @throws Problem 401 if it is not genuine, and 503 if this node lacks the secret
  public Verified verify(UnaryOperator<@Nullable String> header, Bytes body, Instant now) {
    byte[] key;
    try {
      key = secret.reveal().getBytes(UTF_8);
    } catch (Secret.Missing missing) {
      throw new Problem(503, "secret_missing", String.valueOf(missing.getMessage()));
    }
    return switch (scheme) {
      case GITHUB -> {
        var signature = required(header, "X-Hub-Signature-256");
        requireAmong(List.of(signature), "sha256=" + sign(key, "", body), "signature");
        yield new Verified(filled(header.apply("X-GitHub-Delivery")), withoutForm(body));
      }
      case STRIPE -> {
        checkStripe(required(header, "Stripe-Signature"), key, body, now);
        yield new Verified(filled(STRIPE_ID.textIn(body)), body);
      }
      case TOKEN -> {
        var token = required(header, tokenHeader);
        boolean bearer = token.regionMatches(true, 0, BEARER, 0, BEARER.length());
        var offered = List.of(token, token.substring(bearer ? BEARER.length() : 0).strip());
        requireAmong(offered, new String(key, UTF_8), "token");
        yield new Verified(filled(header.apply(idHeader)), body);
      }
    };
  }

  private static void checkStripe(String signatures, byte[] key, Bytes body, Instant now) {
    var time = parts(signatures, "t=").filter(t -> t.matches("\\d{1,12}")).findFirst().orElse("0");
    requireAmong(parts(signatures, "v1=").toList(), sign(key, time + ".", body), "signature");
    var age = Duration.between(Instant.ofEpochSecond(Long.parseLong(time)), now);
    if (age.abs().compareTo(STRIPE_TOLERANCE) > 0) {
      throw refusal("The signature's time is more than 5 minutes from this server's clock.");
    }
  }

  private static Stream<String> parts(String list, String prefix) {
    return Stream.of(list.split(",", -1))
        .map(String::strip)
        .filter(part -> part.startsWith(prefix))
        .map(part -> part.substring(prefix.length()));
  }

  private static String sign(byte[] key, String prefix, Bytes body) {
    return Hashing.hmacSha256(key)
        .newHasher()
        .putString(prefix, UTF_8)
        .putBytes(body.asBuffer())
        .hash()
        .toString();
  }

  private static void requireAmong(List<String> offered, String expected, String what) {
    var wanted = expected.getBytes(UTF_8);
    // The comparison's time depends on the length of its first argument alone.
    if (offered.stream().noneMatch(one -> MessageDigest.isEqual(one.getBytes(UTF_8), wanted))) {
      throw refusal("The " + what + " does not match. Give the sender and Weir the same secret.");
    }
  }

  private static Bytes withoutForm(Bytes body) {
    int start = GITHUB_FORM.length();
    if (body.length() < start || !body.slice(0, start).equals(GITHUB_FORM)) {
      return body;
    }
    try {
      // Latin-1 maps bytes to characters one to one, which leaves UTF-8 to the JSON reader.
      var form = new String(body.slice(start, body.length()).toArray(), ISO_8859_1);
      return Bytes.of(URLDecoder.decode(form, ISO_8859_1).getBytes(ISO_8859_1));
    } catch (IllegalArgumentException _) {
      throw new Problem(400, "bad_form", "The form's payload has a broken percent escape.");
    }
  }

  private static String required(UnaryOperator<@Nullable String> header, String name) {
    var value = filled(header.apply(name));
    if (value == null) {
      throw refusal("This source is a webhook, and needs the header " + name + ".");
    }
    return value;
  }

  private static @Nullable String filled(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }

  private static Problem refusal(String detail) {
    return new Problem(401, "bad_signature", detail);
  }
}
