package weir.http;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.http.LimitsContract.MIB;
import static weir.http.LimitsContract.SINK;
import static weir.testing.Eventually.eventually;

import com.google.common.io.Closer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.testing.Api;
import weir.testing.Wire;

/// What too many clients, and clients that do not play their part, can do to the others.
interface OverloadContract {
  Api api();

  @Test
  default void aFloodIsRefusedInPartAndWhatIsAcceptedIsAllThatIsLogged() {
    var body = LimitsContract.lines(4 * MIB);
    var refused = new AtomicInteger();
    var accepted = new AtomicInteger();

    eventually()
        .until(() -> {
          IntStream.range(0, 48)
              .boxed()
              .gather(Gatherers.mapConcurrent(48, _ -> api().post(SINK + "-flooded", body)))
              .forEach(reply -> {
                if (reply.status() == 202) {
                  accepted.addAndGet(reply.json().get("accepted").asInt());
                } else {
                  reply.expectProblem(429, "overloaded");
                  assertThat(reply.header("Retry-After")).isEqualTo("1");
                  refused.incrementAndGet();
                }
              });
          return refused.get() > 0;
        });

    api().awaitSettled();
    assertThat(api().counts("sink-flooded").filtered()).isPositive().isEqualTo(accepted.get());
    api().post(SINK, body).expect(202);
  }

  @Test
  default void aDeclaredLengthHoldsNoMemory() throws IOException {
    try (var clients = Closer.create()) {
      for (int i = 0; i < 200; i++) {
        clients
            .register(new Wire(api()))
            .head("POST " + SINK, "Content-Length: " + 32 * MIB)
            .send("{");
      }

      api().post(SINK, LimitsContract.lines(4 * MIB)).expect(202);
    }
  }

  @Test
  default void stalledUploadsGiveWayWhenMemoryIsShort() throws IOException {
    try (var clients = Closer.create()) {
      var stalled = new ArrayList<Wire>();
      for (int i = 0; i < 15; i++) {
        stalled.add(
            clients
                .register(new Wire(api()))
                .head("POST " + SINK, "Content-Length: " + 8 * MIB)
                .send(" ".repeat(8 * MIB - 1)));
      }
      var body = LimitsContract.lines(8 * MIB);

      // Unaided, they would keep their memory until their deadline.
      eventually()
          .atMost(Duration.ofSeconds(90))
          .until(() -> api().post(SINK, body).status() == 202);

      var refusal = stalled.getFirst().reply();
      assertThat(refusal.status()).isEqualTo(429);
      assertThat(refusal.body()).contains("came slowly");
    }
  }

  @Test
  default void idleConnectionsMakeRoomForNewOnes() throws IOException {
    try (var clients = Closer.create()) {
      var oldest = clients.register(new Wire(api()));
      for (int i = 0; i < 2100; i++) {
        clients
            .register(new Wire(api()))
            .send(i % 2 == 0 ? "" : "POST /api/ingestion HTTP/1.1\r\nHo");
      }

      assertThat(oldest.awaitClose()).isZero();
      assertThat(
              clients
                  .register(new Wire(api()))
                  .head("POST " + SINK, "Content-Length: 7")
                  .send("{\"n\":1}")
                  .reply()
                  .status())
          .isEqualTo(202);
    }
  }

  @Test
  default void aClientThatReadsNoRepliesIsNotServedUntilItDoes() throws IOException {
    var table = "POST " + SINK + "-unread";
    try (var wire = new Wire(api())) {
      for (int i = 0; i < 8; i++) {
        wire.head("GET /api/ingestion/latest/" + latestOfAMebibyte());
      }
      wire.head(table, "Content-Length: 7").send("{\"n\":1}");
      eventually().until(wire::hasReply);
      api().ingest("sink", "{\"n\":1}");

      api().get("/api/ingestion/latest/sink-unread").expect(404);
      for (int i = 0; i < 8; i++) {
        assertThat(wire.reply().body()).hasSizeGreaterThan(MIB);
      }
      assertThat(wire.reply().status()).isEqualTo(202);
    }
  }

  private String latestOfAMebibyte() {
    api().post(SINK + "-large", LimitsContract.record(MIB)).expect(202);
    return "sink-large";
  }
}
