package weir.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.log.Message;
import weir.record.Partition;
import weir.record.Position;
import weir.record.RecordIds;
import weir.rules.Delivery;
import weir.rules.Pipeline;
import weir.value.Json;

final class CargoTest {
  private static final Delivery DELIVERY =
      Pipeline.load("deliveries: {d: {sources: '*', url: 'http://127.0.0.1/'}}", Map.of(), Map.of())
          .deliveries()
          .get("d");

  private static String idempotencyKey(String source, String recordId) {
    var json =
        Json.object(
            "recordId",
            recordId,
            "source",
            source,
            "ingestedAt",
            Instant.EPOCH,
            "payload",
            Map.of(),
            "webhook",
            true);
    var position = new Position(new Partition("topic", 0), 0);
    var message = new Message(position, Instant.EPOCH, null, Json.write(json), Map.of());
    return ((Cargo.Unpacked.Ready) Cargo.unpack(DELIVERY, message)).parcel().id();
  }

  @ParameterizedTest
  @ValueSource(strings = {"注文1", "a\nb", "1", "6fa459ea-ee8a-3ca4-894e-db77e160355e"})
  void anotherProducersIdGivesAKeyThatFitsAHeaderAndDiffersBySource(String id) {
    assertThat(idempotencyKey("a", id))
        .matches("\\p{Graph}+")
        .isNotEqualTo(idempotencyKey("b", id));
  }

  @Test
  void aWebhooksIdIsTheKeyOnlyInItsOwnSource() {
    var id = RecordIds.ofWebhook("a", "evt_1", 0);

    assertThat(idempotencyKey("a", id)).isEqualTo(id);
    assertThat(idempotencyKey("b", id)).isNotEqualTo(id);
  }
}
