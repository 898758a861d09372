package weir.processing;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import weir.log.Topics;
import weir.record.Counts;
import weir.testing.WeirProcess;

/// What may befall the store and the log under a running Weir.
interface MishapsContract {
  WeirProcess weir();

  String brokers();

  /// Has the store answer reads as before, and refuse or take every write.
  void refuseWrites(boolean refused) throws Exception;

  @Test
  default void aStoreThatRefusesWritesIsWaitedOutAndMakesNoDeadLetter() throws Exception {
    var api = weir().api();
    refuseWrites(true);
    try {
      api.post("/api/ingestion/sources/unwritable", records(100)).expect(202);
      eventually()
          .until(() -> weir().output().contains("Waiting to go on with processing. The store"));
      api.post("/api/ingestion/sources/unwritable", records(100)).expect(202);
      assertThat(api.counts("unwritable")).isEqualTo(Counts.NONE);
    } finally {
      refuseWrites(false);
    }
    api.awaitSettled();

    assertThat(api.counts("unwritable")).isEqualTo(new Counts(200, 0, 0, 0, 0));
    assertThat(api.export("unwritable")).hasSize(200);
  }

  @Test
  default void aRecreatedTopicIsReportedAndReadFromItsStart() throws Exception {
    var api = weir().api();
    api.ingest("recreated", records(50));

    try (var admin = Admin.create(Map.<String, Object>of("bootstrap.servers", brokers()))) {
      admin.deleteTopics(List.of(Topics.RAW)).all().get();
    }
    eventually().until(() -> weir().output().contains("has been recreated"));
    var reply =
        eventually()
            .until(
                () ->
                    api.post(
                        "/api/ingestion/sources/recreated", records(10), "Idempotency-Key", "ten"),
                answer -> answer.status() == 202);
    api.awaitSettled();

    assertThat(reply.json().get("position").asString()).endsWith(":9");
    assertThat(api.counts("recreated").stored()).isEqualTo(60);
    assertThat(api.export("recreated")).hasSize(60);
  }

  private static String records(int count) {
    return "{\"n\":1}\n".repeat(count);
  }
}
