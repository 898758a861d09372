package weir.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;
import weir.value.Json;

/// A Weir with keys.
class AccessTest extends SharedWeir {
  private static final String ONE = "{\"n\":1}";

  AccessTest() {
    super(Setup.EMBEDDED);
  }

  @Override
  protected void configure(Installation installation) {
    installation
        .withEnv("WEIR_ADMIN_KEY", "fir$$t-key")
        .withEnv("WEIR_SECRET_HOOK", "hook-token")
        .with("--allow-host", "weir.example");
  }

  @Test
  void everyRouteThatOpenApiListsExistsAndIsGuardedAsItSays() {
    var scopes =
        Stream.of("ingest", "read", "raw")
            .collect(toMap(scope -> scope, scope -> key("only-" + scope, null, scope)));
    var paths = api().as(null).get("/openapi.json").expect(200).get("paths");
    assertThat(paths.propertyNames())
        .contains(
            "/api/ingestion",
            "/api/query/records",
            "/api/dead-letters/replay",
            "/api/deliveries",
            "/metrics");

    paths.forEachEntry((template, operations) ->
        operations.forEachEntry((name, operation) -> {
          var method = name.toUpperCase(Locale.ROOT);
          var path = template.replaceAll("\\{\\w+}", "x");
          var needed = operation.at("/security/0/apiKey/0").asString("");
          var anonymous = api().as(null).send(method, path, new byte[0]);
          if (operation.get("security").isEmpty()) {
            assertThat(path).doesNotStartWith("/api");
            assertThat(anonymous.text()).doesNotContain("no such route");
            return;
          }
          anonymous.expectProblem(401, "unauthorized");
          scopes.forEach((scope, caller) -> {
            if (!needed.isEmpty() && !needed.equals(scope)) {
              caller.send(method, path, new byte[0]).expectProblem(403, "forbidden");
            }
          });
        }));
  }

  @Test
  void aKeyForOnePatternSeesNothingOfAnother() {
    var secret =
        api()
            .post(
                "/api/ingestion/sources/Mine-not?wait=true&batch=shared", "[{\"v\":\"theirs\"},{}]")
            .expect(200);
    api()
        .post("/api/ingestion/sources/mine-1?wait=true&batch=shared", "[{\"v\":\"ours\"},{}]")
        .expect(200);
    var mine = key("mine", "mine-*", "ingest", "read", "raw");
    var theirLetter = api().deadLetters("source=Mine-not").getFirst().get("id").asString();

    for (var route :
        List.of(
            "query/records",
            "query/records?source=*",
            "query/sources",
            "query/batches/shared",
            "query/export?format=csv",
            "query/aggregate?metric=count&groupBy=v",
            "dead-letters",
            "dead-letters/groups",
            "dead-letters?source=*-*")) {
      assertThat(api().get("/api/" + route).text()).as(route).containsAnyOf("Mine-not", "theirs");
      assertThat(mine.get("/api/" + route).text())
          .as(route)
          .containsAnyOf("mine-1", "ours")
          .doesNotContain("Mine-not", "theirs");
    }
    for (var route :
        List.of(
            "query/records?source=Mine-not",
            "query/sources/Mine-not",
            "query/sources/Mine-not/fields",
            "query/tail?source=Mine-not",
            "ingestion/latest/Mine-not",
            "dead-letters?source=Mine-not")) {
      mine.get("/api/" + route).expectProblem(403, "forbidden");
    }
    secret
        .get("recordIds")
        .forEach(
            id -> mine.get("/api/query/records/" + id.asString()).expectProblem(404, "not_found"));
    mine.get("/api/dead-letters/" + theirLetter).expectProblem(404, "not_found");
    mine.get("/metrics").expectProblem(403, "forbidden");
    mine.post(
            "/api/ingestion",
            "[{\"source\":\"mine-1\",\"payload\":{}},{\"source\":\"Mine-not\",\"payload\":{}}]")
        .expectProblem(403, "forbidden");
    assertThat(mine.get("/api/status").expect(200).at("/counts/stored").asInt()).isEqualTo(1);
    assertThat(
            mine.get("/api/ingestion/settled?batch=shared")
                .expect(200)
                .at("/counts/stored")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void aKeyWorksAsABasicPasswordUntilItIsRevoked() {
    var caller = key("brief", null, "ingest");
    var basic =
        "Basic " + Base64.getEncoder().encodeToString(("anyone:" + caller.key()).getBytes(UTF_8));
    api().as(null).post("/api/ingestion/sources/basic", ONE, "Authorization", basic).expect(202);

    api().send("DELETE", "/api/keys/brief", new byte[0]).expect(200);

    caller.post("/api/ingestion/sources/basic", ONE).expectProblem(401, "unauthorized");
    assertThat(api().get("/api/keys").text() + weir().output())
        .contains("brief")
        .doesNotContain(caller.key());
  }

  @Test
  void aShipperWithANarrowKeyLosesNoLineToAGarbledOne() {
    var lines = "{\"source\":\"app-1\",\"payload\":{\"n\":1}}\ngarbage";

    var reply =
        key("shipper", "app-*", "ingest")
            .post("/api/ingestion?invalid=dead-letter&wait=true", lines)
            .expect(200);

    assertThat(reply.get("accepted").asInt()).isEqualTo(2);
    assertThat(api().counts("app-1").stored()).isOne();
  }

  @Test
  void twoKeysDoNotShareIdempotencyKeys() {
    key("first", null, "ingest").ingest("apart", ONE, "Idempotency-Key", "1");
    key("second", null, "ingest").ingest("apart", ONE, "Idempotency-Key", "1");

    assertThat(api().counts("apart").stored()).isEqualTo(2);
  }

  @Test
  void aWebhooksTokenStandsInForAKeyOnItsOwnUrlOnly() {
    api()
        .put(
            "/api/pipeline",
            "sources: {hook: {webhook: {verify: token, secret: \"${WEIR_SECRET_HOOK}\"}}}")
        .expect(200);
    var sender = api().as("hook-token");

    sender.post("/api/ingestion/sources/hook", ONE).expect(202);
    api().post("/api/ingestion/sources/hook", ONE).expect(202);
    api().as("wrong").post("/api/ingestion/sources/hook", ONE).expectProblem(401, "bad_signature");
    sender.post("/api/ingestion/sources/other", ONE).expectProblem(401, "unauthorized");
    sender.get("/api/ingestion/latest/hook").expectProblem(401, "unauthorized");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:1, , 200",
    "[::1]:1, , 200",
    "weir.example, https://weir.example, 200",
    "localhost:1, http://localhost:1, 200",
    "other.example, , 403",
    "localhost.other.example, , 403",
    "localhost:1, http://localhost:2, 403",
    "localhost:1, https://other.example, 403",
    "localhost:1, null, 403"
  })
  void aForeignHostOrOriginIsRefused(String host, String origin, int status) throws IOException {
    try (var socket = new Socket(weir().url().getHost(), weir().url().getPort())) {
      var request =
          "GET /health/live HTTP/1.1\r\nHost: "
              + host
              + (origin == null ? "" : "\r\nOrigin: " + origin)
              + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status);
    }
  }

  @Test
  void metricsCountTheFatesAndNameNoSource() {
    api().ingest("gauged-source", "[{\"n\":1},{}]");
    var stored = api().get("/api/status").expect(200).at("/counts/stored").asDouble();

    assertThat(key("scraper", null, "read").get("/metrics").text())
        .contains(
            "weir_records_total{fate=\"stored\"} " + stored,
            "weir_processing_lag 0.0",
            "\nweir_dead_letters_open ")
        .doesNotContain("gauged-source");
  }

  @Test
  void aMisspeltParameterIsRefusedWithASuggestion() {
    assertThat(
            api()
                .get("/api/dead-letters?sorce=a")
                .expectProblem(400, "bad_parameter")
                .get("detail")
                .asString())
        .contains("source");
  }

  private Api key(String name, String pattern, String... scopes) {
    var order = Json.write(Json.object("name", name, "scopes", List.of(scopes), "source", pattern));
    return api().as(api().post("/api/keys", order.toString()).expect(201).get("key").asString());
  }
}
