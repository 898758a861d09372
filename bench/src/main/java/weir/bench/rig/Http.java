package weir.bench.rig;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Calls to one server, all of which must succeed. Reads pass its cache by.
public record Http(URI base) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static Http local(int port) {
    return new Http(URI.create("http://127.0.0.1:" + port));
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return JsonMapper.shared().readTree(open(path));
  }

  public InputStream open(String path) throws IOException, InterruptedException {
    return send(to(path).header("Cache-Control", "no-cache"));
  }

  /// Reads as a usual client does, so that the reply enters the cache.
  public void fillCache(String path) throws IOException, InterruptedException {
    JsonMapper.shared().readTree(send(to(path)));
  }

  public JsonNode post(String path, String json) throws IOException, InterruptedException {
    var request =
        to(path)
            .header("Content-Type", "application/json")
            .header("Prefer", "return=minimal")
            .POST(BodyPublishers.ofString(json));
    return JsonMapper.shared().readTree(send(request));
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(base.resolve(path)).timeout(Duration.ofMinutes(5));
  }

  private static InputStream send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    var reply = CLIENT.send(request.build(), BodyHandlers.ofInputStream());
    if (reply.statusCode() / 100 != 2) {
      throw new IOException(
          reply + ": " + new String(reply.body().readAllBytes(), StandardCharsets.UTF_8));
    }
    return reply.body();
  }
}
