package weir.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;
import weir.engine.Parcel;
import weir.engine.Parcel.Lane;
import weir.engine.Refusal;
import weir.engine.TopicMessage;
import weir.value.Bytes;

/// Turns Connect's records, from whichever converter, into the engine's.
final class Parcels {
  private final JsonConverter toJson = new JsonConverter();

  Parcels() {
    toJson.configure(
        Map.of(
            "schemas.enable",
            false,
            "decimal.format",
            "NUMERIC",
            "replace.null.with.default",
            false),
        false);
  }

  /// Bytes and text are taken to be JSON already, and so pass with every digit.
  TopicMessage read(SinkRecord record) {
    return switch (record.value()) {
      case null -> new TopicMessage.Nothing();
      case byte[] bytes -> TopicMessage.read(Bytes.of(bytes));
      case String text -> TopicMessage.read(Bytes.utf8(text));
      default -> {
        try {
          yield new TopicMessage.Content(
              Bytes.of(
                  toJson.fromConnectData(record.topic(), record.valueSchema(), record.value())));
        } catch (DataException fault) {
          yield new TopicMessage.NotJson(
              new Refusal("not_json", null, "The value has no JSON form: " + fault.getMessage()));
        }
      }
    };
  }

  static Parcel<SinkRecord> parcel(SinkRecord record, Bytes json) {
    long time = Objects.requireNonNullElse(record.timestamp(), 0L);
    // Connect gives no topic id. The timestamp tells two lives of a topic apart instead.
    var id =
        String.join(
            ":",
            URLEncoder.encode(record.originalTopic(), UTF_8),
            record.originalKafkaPartition().toString(),
            Long.toString(record.originalKafkaOffset()),
            Long.toString(time));
    return new Parcel<>(record, id, lane(record), json, json, Instant.ofEpochMilli(time));
  }

  private static Lane lane(SinkRecord record) {
    return switch (record.key()) {
      case null -> new Lane(partition(record), false);
      case byte[] bytes -> new Lane(List.of(record.originalTopic(), Bytes.of(bytes)), true);
      case Object key -> new Lane(List.of(record.originalTopic(), key), true);
    };
  }

  /// Where the record was read, whatever a transform has made of its topic since.
  static TopicPartition partition(SinkRecord record) {
    return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
  }
}
