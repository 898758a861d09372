package weir.processing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Api.JSON;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import weir.record.Counts;
import weir.testing.Api;
import weir.testing.Setup;

/// The real program, killed at the worst moments.
class CrashTest {
  private static final int CHUNK = 10_000;

  @ParameterizedTest
  @EnumSource
  void everyAcceptedMessageHasExactlyOneFateAfterAKill(Setup setup) throws IOException {
    int chunks = setup == Setup.EMBEDDED ? 100 : 6;
    try (var site = setup.install()) {
      var weir = site.serve();
      var api = weir.api();
      var sending =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, chunks).forEach(chunk -> sendUntilAccepted(api, chunk)));

      eventually().until(() -> api.counts("hall").stored() > chunks * CHUNK / 4);
      weir.kill();
      weir.restart();
      assertThat(api.counts("hall").stored())
          .as("stored when it was killed")
          .isLessThan(chunks * (CHUNK - 1L));
      sending.join();
      api.awaitSettled();

      var counts = api.counts("hall");
      assertThat(counts)
          .isEqualTo(new Counts(chunks * (CHUNK - 1L), counts.duplicate(), 0, chunks, 0));
      var numbers =
          api.get("/api/query/aggregate?source=hall&metric=count&metric=sum:n")
              .expect(200)
              .at("/rows/0");
      assertThat(numbers.get("count").asLong()).isEqualTo(counts.stored());
      assertThat(numbers.get("sum_n").asLong())
          .isEqualTo(LongStream.range(0, (long) chunks * CHUNK).filter(n -> n % CHUNK != 0).sum());
    }
  }

  private static void sendUntilAccepted(Api api, int chunk) {
    var body =
        IntStream.range(chunk * CHUNK, (chunk + 1) * CHUNK)
            .mapToObj(n -> n % CHUNK == 0 ? "{}" : "{\"n\":" + n + "}")
            .collect(joining("\n"));
    eventually()
        .ignoreException(UncheckedIOException.class)
        .until(() ->
            api.post(
                        "/api/ingestion/sources/hall",
                        body,
                        "Idempotency-Key",
                        "chunk-" + chunk,
                        "Prefer",
                        "return=minimal")
                    .status()
                == 202);
  }

  @ParameterizedTest
  @EnumSource
  void eightyThousandDeadLettersComeBackThroughAKillInTheirReplay(Setup setup) throws IOException {
    int total = 80_000;
    try (var site = setup.install()) {
      var weir = site.serve();
      var api = weir.api();
      api.put(
              "/api/pipeline",
              "sources: {orders: {schema: {properties: {amount: {type: number}}}}}")
          .expect(200);
      var body =
          IntStream.range(0, total)
              .mapToObj(n -> "{\"amount\":\"" + n + "\"}")
              .collect(joining("\n"));
      var firstIds =
          api.ingest("orders", body)
              .get("recordIds")
              .valueStream()
              .map(JsonNode::asString)
              .toList();
      var groups = api.get("/api/dead-letters/groups").expect(200).get("groups");
      assertThat(groups)
          .singleElement()
          .satisfies(group -> {
            assertThat(group.get("field").asString()).isEqualTo("amount");
            assertThat(group.get("count").asInt()).isEqualTo(total);
          });

      api.put(
              "/api/pipeline",
              "sources: {orders: {steps: [cast: {amount: number}], schema: {properties: {amount: {type: number}}}}}")
          .expect(200);
      assertThat(
              api.post("/api/dead-letters/replay", "{\"source\":\"orders\",\"dryRun\":true}")
                  .expect(200)
                  .get("wouldResolve")
                  .asInt())
          .isEqualTo(total);
      assertThat(
              api.post("/api/dead-letters/replay", "{\"source\":\"orders\",\"rate\":6000}")
                  .expect(200)
                  .get("selected")
                  .asInt())
          .isEqualTo(total);
      eventually().until(() -> api.counts("orders").stored() > 0);
      weir.kill();
      weir.restart();
      assertThat(api.counts("orders").deadLettered()).as("left when it was killed").isPositive();

      eventually().until(() -> api.counts("orders").deadLettered() == 0);
      api.awaitSettled();
      assertThat(api.counts("orders")).isEqualTo(new Counts(total, 0, 0, 0, 0));
      assertThat(
              api.export("orders").stream()
                  .map(record -> record.get("recordId").asString())
                  .toList())
          .isEqualTo(firstIds);
      assertThat(api.get("/api/dead-letters/groups").expect(200))
          .isEqualTo(JSON.readTree("{\"groups\":[]}"));
    }
  }
}
