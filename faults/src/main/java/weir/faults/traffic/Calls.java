package weir.faults.traffic;

import static java.util.stream.Collectors.joining;
import static weir.faults.traffic.Payloads.JSON;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import weir.faults.history.Reply;

/// Calls Weir over HTTP, each time at any of the nodes that serve the route.
final class Calls implements AutoCloseable {
  /// Shorter than most faults, so that a retry can overtake the attempt before it.
  private static final Duration IMPATIENT = Duration.ofSeconds(4);

  private static final Duration PATIENT = Duration.ofMinutes(10);
  private static final Set<String> NOTHING_LOGGED =
      Set.of("overloaded", "backlog_full", "disk_full", "log_unavailable", "catalog_unavailable");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Addresses addresses;

  Calls(Addresses addresses) {
    this.addresses = addresses;
  }

  /// Makes one attempt, and says what its sender may conclude.
  Reply ingest(Draft draft) throws InterruptedException {
    var request =
        to("/api/ingestion?wait=" + draft.waits())
            .POST(HttpRequest.BodyPublishers.ofString(draft.body()));
    if (draft.idempotencyKey() != null) {
      request.header("Idempotency-Key", draft.idempotencyKey());
    }
    try {
      return read(http.send(request.build(), HttpResponse.BodyHandlers.ofString()), draft);
    } catch (ConnectException | HttpConnectTimeoutException _) {
      return new Reply.Refused("no connection");
    } catch (IOException _) {
      return new Reply.Unknown("no answer");
    }
  }

  private static Reply read(HttpResponse<String> response, Draft draft) {
    var json = JSON.readTree(response.body());
    var code = json.path("code").asString("");
    var ids =
        json.path("recordIds").valueStream().map(id -> UUID.fromString(id.asString())).toList();
    int status = response.statusCode();
    if (status / 100 == 2 && !draft.malformed() && ids.size() == draft.records().size()) {
      return new Reply.Acknowledged(ids, status == 200);
    }
    if (NOTHING_LOGGED.contains(code) || (status == 400 && draft.malformed())) {
      return new Reply.Refused(code);
    }
    return code.equals("outcome_unknown")
        ? new Reply.Unknown(code)
        : new Reply.Wrong(status + " " + response.body());
  }

  /// Empty unless the answer is 200.
  Optional<HttpResponse<String>> call(String method, String path, String body)
      throws InterruptedException {
    var request = to(path).method(method, HttpRequest.BodyPublishers.ofString(body)).build();
    try {
      return Optional.of(http.send(request, HttpResponse.BodyHandlers.ofString()))
          .filter(response -> response.statusCode() == 200);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  Optional<JsonNode> get(String path) throws InterruptedException {
    return call("GET", path, "").map(response -> JSON.readTree(response.body()));
  }

  /// For a Weir at rest, which has no excuse for any answer but 200.
  Stream<String> lines(String path) throws IOException, InterruptedException {
    var response =
        http.send(to(path).timeout(PATIENT).build(), HttpResponse.BodyHandlers.ofLines());
    if (response.statusCode() != 200) {
      throw new IOException(path + " gave " + response.body().collect(joining()));
    }
    return response.body();
  }

  private HttpRequest.Builder to(String path) {
    var nodes = path.startsWith("/api/ingestion") ? addresses.ingestion() : addresses.query();
    var node = nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()));
    return HttpRequest.newBuilder(node.resolve(path)).timeout(IMPATIENT);
  }

  @Override
  public void close() {
    http.shutdownNow();
  }
}
