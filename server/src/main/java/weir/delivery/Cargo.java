package weir.delivery;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetter.Original;
import weir.engine.Parcel;
import weir.engine.Parcel.Lane;
import weir.engine.Refusal;
import weir.engine.TopicMessage;
import weir.log.Message;
import weir.log.ProcessedMessage;
import weir.log.Topics;
import weir.record.Names;
import weir.record.RecordIds;
import weir.rules.Delivery;
import weir.value.Bytes;

/// A message on its way to the API, with all that its dead letter would need.
///
/// @param id the same for every copy of the record, and for no other record
/// @param replayOf the dead letter that it came from, or null if it came from the log
record Cargo(String id, Original original, @Nullable DeadLetter replayOf) {
  /// What a message turned out to hold.
  sealed interface Unpacked {
    record Ready(Parcel<Cargo> parcel) implements Unpacked {}

    record Empty(Cargo cargo) implements Unpacked {}

    record Unfit(Cargo cargo, Refusal refusal) implements Unpacked {}
  }

  static Unpacked unpack(Delivery delivery, Message message) {
    return unpack(delivery, delivery.topic(), message, null);
  }

  static Unpacked unpack(Delivery delivery, DeadLetter letter) {
    var was = letter.original();
    var message = new Message(was.position(), was.ingestedAt(), was.key(), was.value(), Map.of());
    return unpack(delivery, was.topic(), message, letter);
  }

  private static Unpacked unpack(
      Delivery delivery, String topic, Message message, @Nullable DeadLetter replayOf) {
    var position = message.position();
    var key = detached(message.key());
    var value = detached(message.value());
    var stored =
        value != null && delivery.isOfSources() && topic.equals(Topics.PROCESSED)
            ? ProcessedMessage.read(value)
            : Optional.<ProcessedMessage>empty();
    if (value != null && stored.isPresent()) {
      var record = stored.get();
      var original =
          new Original(
              record.source(),
              record.recordId(),
              record.batch(),
              record.ingestedAt(),
              topic,
              position,
              key,
              value,
              false);
      // No message key means that the source has given up order.
      var lane =
          key == null
              ? new Lane(position, false)
              : new Lane(key, ProcessedMessage.isRecordKey(key));
      return new Cargo(idOf(record), original, replayOf).ready(lane, value, record.payload());
    }
    // A topic is no source, though one may have its name.
    var original =
        new Original(
            Names.NO_SOURCE, null, null, message.timestamp(), topic, position, key, value, false);
    var cargo = new Cargo(position.partition() + ":" + position.offset(), original, replayOf);
    var lane = key == null ? new Lane(position.partition(), false) : new Lane(key, true);
    return switch (TopicMessage.read(value)) {
      case TopicMessage.Content(var json) -> cargo.ready(lane, json, json);
      case TopicMessage.Nothing() -> new Unpacked.Empty(cargo);
      case TopicMessage.NotJson(var refusal) -> new Unpacked.Unfit(cargo, refusal);
    };
  }

  private Unpacked ready(Lane lane, Bytes document, Bytes payload) {
    return new Unpacked.Ready(
        new Parcel<>(this, id, lane, document, payload, original.ingestedAt()));
  }

  /// Another producer's id may recur in another source, and may not fit in a header.
  private static String idOf(ProcessedMessage record) {
    return RecordIds.isOfWebhook(record.recordId(), record.source())
            || RecordIds.isOwn(record.recordId(), record.source(), record.ingestedAt())
        ? record.recordId()
        : DeadLetter.idOf(record.source(), record.recordId());
  }

  /// A stretch of a fetch would keep the whole fetch in memory while one record waits.
  private static @Nullable Bytes detached(@Nullable Bytes bytes) {
    return bytes == null ? null : Bytes.of(bytes.toArray());
  }
}
