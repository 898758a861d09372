package weir.cli;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.value.Bytes;

/// `--url` and `--api-key`, and the calls to the Weir that they name. A refusal is thrown as the
/// [Problem] that the server sent.
///
/// It stands on `HttpURLConnection`, which is ready far sooner after start than `HttpClient`.
final class Client {
  /// The call got no whole answer, so what it did is unknown, unless it never connected.
  static final class Unreachable extends IOException {
    Unreachable(String message, IOException cause) {
      super(message, cause);
    }

    boolean neverConnected() {
      return getCause() instanceof ConnectException || getCause() instanceof UnknownHostException;
    }
  }

  static final String RETRY_AFTER = "retryAfter";

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration SILENCE_TIMEOUT = Duration.ofMinutes(5);

  static {
    // Left on, a POST whose reply is lost would be sent twice.
    System.setProperty("sun.net.http.retryPost", "false");
  }

  @Option(
      names = "--url",
      paramLabel = "URL",
      order = 900,
      description = "Where Weir listens. Default: http://127.0.0.1:8080.")
  String url = "http://127.0.0.1:8080";

  @Option(
      names = "--api-key",
      paramLabel = "KEY",
      order = 901,
      description = "Needed once keys exist. WEIR_API_KEY keeps it out of the shell's history.")
  @Nullable String apiKey;

  RawJson get(Route route) throws IOException {
    return send("GET", route, Map.of(), null);
  }

  RawJson post(Route route, Bytes json) throws IOException {
    return send("POST", route, Map.of("Content-Type", "application/json"), json);
  }

  /// Returns the reply's JSON, or null's if it has no body.
  RawJson send(String method, Route route, Map<String, String> headers, @Nullable Bytes body)
      throws IOException {
    byte[] reply;
    try (var in = open(method, route, headers, body)) {
      reply = in.readAllBytes();
    } catch (IOException failure) {
      throw unreachable(failure);
    }
    try {
      return reply.length == 0 ? RawJson.NULL : RawJson.of(Bytes.of(reply));
    } catch (Problem _) {
      throw new Problem(
          502, "not_weir", "What answers at " + base() + " is not Weir. Check --url.");
    }
  }

  /// Copies the reply to stdout as it arrives.
  void print(Route route) throws IOException {
    try (var in = open("GET", route, Map.of(), null)) {
      Output.copy(in);
    } catch (IOException failure) {
      throw unreachable(failure);
    }
  }

  /// A reply that goes on for as long as the caller reads it.
  InputStream stream(String method, Route route, Map<String, String> headers) throws IOException {
    try {
      return open(method, route, headers, null);
    } catch (IOException failure) {
      throw unreachable(failure);
    }
  }

  private InputStream open(
      String method, Route route, Map<String, String> headers, @Nullable Bytes body)
      throws IOException {
    var call = (HttpURLConnection) URI.create(base() + route.text()).toURL().openConnection();
    call.setRequestMethod(method);
    call.setInstanceFollowRedirects(false);
    call.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    call.setReadTimeout((int) SILENCE_TIMEOUT.toMillis());
    call.setRequestProperty("Accept", "*/*");
    headers.forEach(call::setRequestProperty);
    if (apiKey != null) {
      call.setRequestProperty("Authorization", "Bearer " + checked(apiKey.strip()));
    }
    if (body != null) {
      call.setDoOutput(true);
      try (var out = call.getOutputStream()) {
        out.write(body.array(), body.offset(), body.length());
      }
    }
    if (call.getResponseCode() / 100 != 2) {
      throw refusal(call);
    }
    return call.getInputStream();
  }

  private Problem refusal(HttpURLConnection call) throws IOException {
    int status = call.getResponseCode();
    var sent = RawJson.NULL;
    try (var in = call.getErrorStream()) {
      if (in != null && String.valueOf(call.getContentType()).contains("problem+json")) {
        sent = RawJson.of(Bytes.of(in.readAllBytes()));
      }
    }
    var detail =
        sent.get("detail").isString()
            ? sent.get("detail").text()
            : "%s answered with HTTP %d, not as Weir does. Check --url.".formatted(base(), status);
    if (status == 401 && apiKey == null) {
      detail = "This Weir needs an API key. Give --api-key, or set WEIR_API_KEY.";
    }
    return new Problem(status, sent.get("code").text(), detail)
        .with(RETRY_AFTER, Duration.ofSeconds(call.getHeaderFieldLong("Retry-After", 0)));
  }

  private Unreachable unreachable(IOException failure) {
    var message =
        switch (failure) {
          case ConnectException _ ->
              "Nothing listens at " + base() + ". Start Weir with `weir serve`, or give --url.";
          case UnknownHostException _ -> "The host of " + base() + " is unknown. Check --url.";
          default ->
              "The connection to %s broke before the reply was whole (%s)."
                  .formatted(base(), Objects.requireNonNullElse(failure.getMessage(), "no reason"));
        };
    return new Unreachable(message, failure);
  }

  private String base() {
    var whole = url.contains("://") ? url.strip() : "http://" + url.strip();
    try {
      var uri = new URI(whole).parseServerAuthority();
      if (uri.getHost() != null
          && uri.getPort() <= 0xffff
          && uri.getUserInfo() == null
          && uri.getQuery() == null
          && uri.getFragment() == null
          && (uri.getScheme().equals("http") || uri.getScheme().equals("https"))) {
        return whole.endsWith("/") ? whole.substring(0, whole.length() - 1) : whole;
      }
    } catch (URISyntaxException _) {
      // Refused below, and not quoted: it may hold a password.
    }
    throw Problem.badParameter(
        "url", "--url is an address such as http://127.0.0.1:8080. A key goes in --api-key.");
  }

  /// Java's own refusal of a header would quote the key.
  private static String checked(String key) {
    if (!key.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw Problem.badParameter("api-key", "The API key holds a character that no key has.");
    }
    return key;
  }
}
