package weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.record.Counts;

/// Calls a running Weir over HTTP. Headers are given as names and values in turn.
public record Api(URI url, String key) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /// Reads numbers exactly, and with none of Weir's own code.
  public static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  /// Takes numbers to be equal if their values are, however they are spelled.
  public static final Comparator<JsonNode> BY_VALUE =
      (a, b) ->
          a.isNumber() && b.isNumber()
              ? a.decimalValue().compareTo(b.decimalValue())
              : a.equals(b) ? 0 : 1;

  public record Answer(int status, HttpHeaders headers, String text) {
    public JsonNode json() {
      return JSON.readTree(text);
    }

    /// The body, after checking the status.
    public JsonNode expect(int expected) {
      assertThat(status).as(text).isEqualTo(expected);
      return json();
    }

    /// The body, after checking that it is a problem with this status and code.
    public JsonNode expectProblem(int expected, String code) {
      assertThat(expect(expected).path("code").asString()).as(text).isEqualTo(code);
      assertThat(header("Content-Type")).isEqualTo("application/problem+json");
      return json();
    }

    public String header(String name) {
      return headers.firstValue(name).orElse(null);
    }
  }

  public Api as(String otherKey) {
    return new Api(url, otherKey);
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public Answer get(String path, String... headers) {
    return send("GET", path, new byte[0], headers);
  }

  public Answer post(String path, String body, String... headers) {
    return send("POST", path, body.getBytes(UTF_8), headers);
  }

  public Answer put(String path, String body, String... headers) {
    return send("PUT", path, body.getBytes(UTF_8), headers);
  }

  public Answer send(String method, String path, byte[] body, String... headers) {
    var request =
        HttpRequest.newBuilder(url.resolve(path))
            .timeout(Duration.ofMinutes(3))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    try {
      var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /// Sends bare payloads, waits until they have settled, and returns the reply.
  public JsonNode ingest(String source, String body, String... headers) {
    var reply = post("/api/ingestion/sources/" + encode(source) + "?wait=true", body, headers);
    if (reply.status() == 202) {
      awaitSettled();
      return reply.json();
    }
    return reply.expect(200);
  }

  /// Waits until all that is on the log has settled.
  public void awaitSettled() {
    Eventually.eventually().until(() -> get("/api/ingestion/settled").status() == 200);
  }

  /// All zero for a source of which nothing has settled.
  public Counts counts(String source) {
    var reply = get("/api/query/sources/" + encode(source));
    return reply.status() == 404
        ? Counts.NONE
        : JSON.treeToValue(reply.expect(200).get("counts"), Counts.class);
  }

  /// Every stored record of a source, oldest first.
  public List<JsonNode> export(String source) {
    var reply = get("/api/query/export?format=ndjson&order=asc&source=" + encode(source));
    assertThat(reply.status()).as(reply.text()).isEqualTo(200);
    return reply.text().lines().map(JSON::readTree).toList();
  }

  /// The first thousand dead letters that the query string selects.
  public List<JsonNode> deadLetters(String query) {
    return List.copyOf(
        get("/api/dead-letters?limit=1000&" + query).expect(200).get("deadLetters").values());
  }
}
