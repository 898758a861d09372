package weir.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.concurrent.VirtualThreads;
import weir.record.Counts;
import weir.record.RecordIds;
import weir.testing.Installation;
import weir.testing.Proxy;
import weir.testing.Setup;
import weir.testing.SharedWeir;

/// Takes each server away from a running Weir, and gives it back.
class OutageTest extends SharedWeir {
  private static final String ONE = "{\"n\":1}";

  private final Map<String, Proxy> proxies = new HashMap<>();

  OutageTest() {
    super(Setup.REAL_SERVERS);
  }

  @Override
  protected void configure(Installation installation) {
    for (var option : List.of("--mongodb", "--postgres", "--redis")) {
      proxies.put(option, Proxy.to(installation.option(option)));
      installation.with(option, proxies.get(option).url());
    }
    installation.with("--max-backlog", "1000");
  }

  @AfterEach
  void recover() {
    proxies.values().forEach(Proxy::restore);
    eventually()
        .until(() -> api().get("/health/ready").json().get("status").asString().equals("up"));
  }

  @AfterAll
  void closeProxies() {
    proxies.values().forEach(Proxy::close);
  }

  @Test
  void withoutTheBrokerNothingIsAcceptedAndAKeyedRetryIsStoredOnce() {
    site().broker().stop();
    awaitDown("log", 503);

    var refusal = api().post("/api/ingestion/sources/brokerless", ONE, "Idempotency-Key", "k");
    refusal.expectProblem(503, "log_unavailable");
    assertThat(refusal.header("Retry-After")).isNotNull();
    api().get("/api/query/records").expect(200);
    var refusedAt = Instant.now();

    site().broker().restart();
    recover();
    var id = api().ingest("brokerless", ONE, "Idempotency-Key", "k").at("/recordIds/0").asString();

    assertThat(RecordIds.hint(id).orElseThrow().ingestedAt())
        .as("the id that the refused attempt saved")
        .isBefore(refusedAt);
    assertThat(api().counts("brokerless")).isEqualTo(new Counts(1, 0, 0, 0, 0));
    api().get("/api/ingestion/latest/brokerless").expect(200);
  }

  @Test
  void withoutTheStoreIngestionGoesOnToTheBacklogLimitAndNothingBecomesADeadLetter() {
    proxies.get("--mongodb").cut();
    var accepted = new AtomicInteger();

    eventually()
        .until(() -> {
          var reply = api().post("/api/ingestion/sources/storeless", (ONE + "\n").repeat(100));
          accepted.addAndGet(reply.status() == 202 ? 100 : 0);
          return reply.status() == 429;
        });
    eventually()
        .until(() ->
            weir().output().contains("Waiting to go on with processing. The store is unavailable"));
    awaitDown("store", 503);

    proxies.get("--mongodb").restore();
    api().awaitSettled();
    assertThat(accepted.get()).isGreaterThan(1000);
    assertThat(api().counts("storeless")).isEqualTo(new Counts(accepted.get(), 0, 0, 0, 0));
    eventually().until(() -> api().post("/api/ingestion/sources/again", ONE).status() == 202);
  }

  @Test
  void withoutTheCatalogOnlyKeyedRequestsAreRefused() {
    proxies.get("--postgres").cut();
    awaitDown("catalog", 503);

    api().post("/api/ingestion/sources/uncatalogued", ONE).expect(202);
    api()
        .post("/api/ingestion/sources/uncatalogued", ONE, "Idempotency-Key", "c")
        .expectProblem(503, "catalog_unavailable");
    api().get("/api/query/records").expectProblem(503, "catalog_unavailable");

    recover();
    api().awaitSettled();
    assertThat(api().counts("uncatalogued")).isEqualTo(new Counts(1, 0, 0, 0, 0));
  }

  @Test
  void aScrapeNamesTheMissingCatalogBeforePrometheusWouldGiveUp() {
    proxies.get("--postgres").cut();

    eventually()
        .until(
            () ->
                VirtualThreads.call(() -> api().get("/metrics").text())
                    .completeOnTimeout("", 10, TimeUnit.SECONDS)
                    .join(),
            scrape -> scrape.contains("weir_dependency_up{dependency=\"catalog\"} 0"));
  }

  @Test
  void withoutTheCacheOnlyLatestIsMissing() {
    proxies.get("--redis").stall();
    awaitDown("cache", 200);

    api().ingest("uncached", ONE);

    assertThat(api().get("/api/query/records?source=uncached").expect(200).get("records"))
        .hasSize(1);
    api().get("/api/ingestion/latest/uncached").expectProblem(503, "cache_unavailable");
  }

  @Test
  void aReplacedBrokerIsReportedAndItsOffsetsAreNotMistakenForOldOnes() {
    api().ingest("replaced", (ONE + "\n").repeat(50));

    site().broker().replace();
    eventually().until(() -> weir().output().contains("has been recreated"));
    eventually()
        .until(() ->
            api()
                    .post(
                        "/api/ingestion/sources/replaced",
                        (ONE + "\n").repeat(10),
                        "Idempotency-Key",
                        "r")
                    .status()
                == 202);

    eventually().until(() -> api().counts("replaced").stored() == 60);
    assertThat(api().export("replaced")).hasSize(60);
  }

  private void awaitDown(String dependency, int status) {
    eventually()
        .until(
            () -> api().get("/health/ready"),
            ready ->
                ready.status() == status
                    && ready.json().at("/dependencies/" + dependency).asString().equals("down"));
  }
}
