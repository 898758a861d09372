package weir.engine;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import weir.engine.Verdict.Failed;
import weir.settings.Secret;

/// Calls the API with its credentials, and says what came of it. Safe to share between threads.
final class Api implements AutoCloseable {
  private static final Set<String> OWN_HEADERS =
      Set.of(
          "connection",
          "content-length",
          "expect",
          "host",
          "idempotency-key",
          "transfer-encoding",
          "upgrade");

  private final Map<String, String> headers = new LinkedHashMap<>();
  private final Redactor redactor;
  private final Replies replies;
  private final Http http;
  private final @Nullable Tokens tokens;

  Api(DeliverySettings settings) {
    redactor = new Redactor(settings);
    replies = new Replies(settings, redactor);
    settings
        .headers()
        .forEach((name, value) -> {
          var text = Unusable.at("headers." + name, () -> headerValue(value));
          headers.put(name, text);
          if (!name.matches("(?i)accept.*|content-.*|user-agent")) {
            redactor.hide(text);
          }
        });
    http = new Http(settings.timeout(), replies.bytesNeeded());
    try {
      tokens = settings.oauth2() == null ? null : new Tokens(settings.oauth2(), http, redactor);
    } catch (Unusable fault) {
      http.close();
      throw fault;
    }
  }

  static Optional<String> headerNameFault(String name) {
    if (!name.matches("[\\w!#$%&'*+.^`|~-]+")) {
      return Optional.of("A header's name is letters, digits and hyphens.");
    }
    return OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))
        ? Optional.of("This header is set for each call, and cannot be given.")
        : Optional.empty();
  }

  /// Checked here, because the HTTP client would quote a bad value in its refusal.
  static String headerValue(Secret value) {
    var text = value.reveal().strip();
    if (!text.matches("[\\p{Print}\t]*")) {
      throw new IllegalArgumentException("A header's value must be printable ASCII on one line.");
    }
    return text;
  }

  /// Asks `admitted` just before each send, since getting a token may take long.
  Verdict call(Request request, int records, BooleanSupplier admitted) throws InterruptedException {
    String token = null;
    // A 401 may only mean that the token was withdrawn early, so a fresh one gets one try.
    for (boolean mayRenew = tokens != null; ; mayRenew = false) {
      try {
        token = tokens == null ? null : tokens.get(token);
      } catch (IOException fault) {
        return failed(Failed.Kind.HOLD, "No token from oauth2.token-url: ", fault);
      }
      if (!admitted.getAsBoolean()) {
        return new Verdict.Withheld();
      }
      try {
        var reply = send(request, token);
        if (reply.status() != 401 || !mayRenew) {
          return replies.judge(request.route(), records, reply, Instant.now());
        }
      } catch (IOException fault) {
        return failed(Failed.Kind.UNAVAILABLE, "No answer at " + request.route() + ": ", fault);
      }
    }
  }

  private Failed failed(Failed.Kind kind, String lead, IOException fault) {
    return new Failed(kind, lead + redactor.quote(String.valueOf(fault.getMessage())) + ".");
  }

  private Reply send(Request request, @Nullable String token)
      throws IOException, InterruptedException {
    var builder = Http.request(request.url());
    var body = request.body();
    if (body == null) {
      builder.method(request.method().name(), BodyPublishers.noBody());
    } else {
      builder
          .header("Content-Type", "application/json")
          .method(
              request.method().name(),
              BodyPublishers.ofByteArray(body.array(), body.offset(), body.length()));
    }
    headers.forEach(builder::setHeader);
    if (request.id() != null) {
      builder.header("Idempotency-Key", request.id());
    }
    if (token != null) {
      builder.header("Authorization", "Bearer " + token);
    }
    return http.send(builder.build());
  }

  @Override
  public void close() {
    http.close();
  }
}
