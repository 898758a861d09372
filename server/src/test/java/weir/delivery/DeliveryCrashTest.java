package weir.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import weir.engine.testing.FakeApi.Answer;
import weir.testing.Setup;

/// Nothing is missing, and each key ends on its newest record, however nodes come and go.
final class DeliveryCrashTest {
  private static final int RECORDS = 3000;
  private static final String PIPELINE =
      """
      sources:
        NAME: {key: k}
      deliveries:
        NAME:
          sources: NAME
          url: API/one
          bulk: {url: API/many, max-records: 20}
          concurrency: 4
          max-backoff: 200ms
          timeout: 6s
      """;

  /// Lets some more records through, and then stops the flow with more still to come.
  private static void deliverPartly(Subject it, int upTo) {
    it.target.answer(_ -> it.taken().size() < upTo ? Answer.OK : Answer.of(503));
    eventually().until(() -> it.taken().size() >= upTo);
    assertThat(it.await("state", "retrying").get("lag").asInt()).isPositive();
  }

  private static void deliverTheRest(Subject it) {
    it.target.answer(_ -> Answer.OK);
    assertThat(it.await("lag", 0).get("deadLettered").asInt()).isZero();
    it.assertAllCameInOrderPerKey(RECORDS);
  }

  @Test
  void aHardKillLosesNothing() throws IOException {
    try (var site = Setup.EMBEDDED.install()) {
      var weir = site.serve();
      try (var it = new Subject(weir.api())) {
        it.apply(PIPELINE);
        it.target.takeForEachCall(Duration.ofMillis(10));
        it.target.answer(_ -> Answer.of(503));
        it.ingest(0, RECORDS);
        deliverPartly(it, 1000);

        weir.kill();
        weir.restart();

        deliverTheRest(it);
      }
    }
  }

  @Test
  void aNodeThatJoinsStandsByAndTakesOverWhenTheOwnerDies() throws IOException {
    try (var site = Setup.REAL_SERVERS.install()) {
      var front = site.launch("--roles", "ingestion,processing,query");
      var first = site.serve("--roles", "delivery");
      try (var it = new Subject(front.awaitReady().api())) {
        it.apply(PIPELINE);
        it.target.answer(_ -> Answer.of(503));
        it.ingest(0, RECORDS);
        deliverPartly(it, 500);

        site.serve("--roles", "delivery");
        deliverPartly(it, 1500);
        assertThat(it.taken()).doesNotHaveDuplicates();
        first.kill();
        var sinceKill = Stopwatch.createStarted();
        it.target.answer(_ -> Answer.OK);
        eventually().until(() -> it.taken().size() > 2000);

        // The silence alone is over after 6 to 8 s. The old owner's calls then get their timeout.
        assertThat(sinceKill.elapsed()).isGreaterThan(Duration.ofSeconds(10));
        deliverTheRest(it);
      }
    }
  }
}
