package weir.processing;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.log.Outgoing;
import weir.log.ProcessedMessage;
import weir.log.Topics;
import weir.log.Writer;
import weir.record.Fate;
import weir.record.Partition;
import weir.record.RecordJson;
import weir.rules.Delivery;

/// Makes a batch's messages for `processed-data`: its stored records whose source a delivery names.
final class ProcessedData {
  private static final Fate TOO_LARGE =
      new Fate.DeadLetter(
          "record_too_large",
          null,
          null,
          "The cleaned record does not fit the topic "
              + Topics.PROCESSED
              + ", from which it would be delivered. Raise its max.message.bytes, and replay.");

  /// What the messages of one source in one part share.
  ///
  /// @param growth how much longer the headers could be when another worker redoes the batch
  private record Shared(Map<String, String> headers, int growth, boolean ordered) {}

  private record Group(Partition partition, String source) {}

  private final Map<Item, Outgoing> messages = new LinkedHashMap<>();

  /// Comes before the store is written, since a record that is stored must be delivered: an item
  /// whose message would be over `maxBytes` becomes a dead letter.
  ProcessedData(List<Part> parts, List<Item> items, int maxBytes) {
    var delivering = new HashMap<Partition, Part>();
    parts.stream()
        .filter(part -> !part.rules().pipeline().deliveries().isEmpty())
        .forEach(part -> delivering.put(part.range().lease().partition(), part));
    var groups = new HashMap<Group, Optional<Shared>>();
    var json = new RecordJson();
    for (var item : delivering.isEmpty() ? List.<Item>of() : items) {
      var partition = item.message.position().partition();
      var part = delivering.get(partition);
      if (part != null && item.isStored()) {
        groups
            .computeIfAbsent(
                new Group(partition, item.envelope.source()), g -> shared(part, g.source))
            .ifPresent(shared -> add(item, message(item, shared, json), maxBytes - shared.growth));
      }
    }
  }

  private void add(Item item, Outgoing message, int maxBytes) {
    if (message.size() <= maxBytes) {
      messages.put(item, message);
    } else {
      item.fate = TOO_LARGE;
      item.record = null;
    }
  }

  /// The messages of the records that the store has taken.
  List<Outgoing> ofStored() {
    return messages.entrySet().stream()
        .filter(entry -> entry.getKey().isStored())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static Optional<Shared> shared(Part part, String source) {
    var pipeline = part.rules().pipeline();
    var names =
        pipeline.deliveries().values().stream()
            .filter(delivery -> delivery.names(source))
            .map(Delivery::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Shared(
                ProcessedMessage.headers(names, part.writer()),
                Writer.MAX_LENGTH - part.writer().toString().length(),
                pipeline.rulesFor(source).ordered()));
  }

  private static Outgoing message(Item item, Shared shared, RecordJson json) {
    var record = requireNonNull(item.record);
    var rawKey = item.message.key();
    var key =
        rawKey == null && !shared.ordered ? null : ProcessedMessage.key(record.source(), rawKey);
    return new Outgoing(Topics.PROCESSED, key, json.write(record), shared.headers);
  }
}
