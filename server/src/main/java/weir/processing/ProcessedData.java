package weir.processing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.log.Outgoing;
import weir.log.ProcessedMessage;
import weir.log.Topics;
import weir.record.Envelope;
import weir.record.Partition;
import weir.record.RecordJson;
import weir.rules.Delivery;

/// Makes a batch's messages for `processed-data`: its stored records whose source a delivery names.
final class ProcessedData {
  /// What the messages of one source in one part share.
  private record Shared(Map<String, String> headers, boolean ordered) {}

  private record Group(Partition partition, String source) {}

  private ProcessedData() {}

  static List<Outgoing> messages(List<Part> parts, List<Item> items) {
    var delivering = new HashMap<Partition, Part>();
    parts.stream()
        .filter(part -> !part.rules().pipeline().deliveries().isEmpty())
        .forEach(part -> delivering.put(part.range().lease().partition(), part));
    var groups = new HashMap<Group, Optional<Shared>>();
    var json = new RecordJson();
    var messages = new ArrayList<Outgoing>();
    for (var item : delivering.isEmpty() ? List.<Item>of() : items) {
      var partition = item.message.position().partition();
      var part = delivering.get(partition);
      if (part != null && item.isStored()) {
        groups
            .computeIfAbsent(
                new Group(partition, item.envelope.source()), g -> shared(part, g.source))
            .ifPresent(shared -> messages.add(message(item, shared, json)));
      }
    }
    return messages;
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
                pipeline.rulesFor(source).ordered()));
  }

  private static Outgoing message(Item item, Shared shared, RecordJson json) {
    var record = requireNonNull(item.record);
    var rawKey = item.message.key();
    var key =
        rawKey == null && !shared.ordered ? null : ProcessedMessage.key(record.source(), rawKey);
    boolean webhook = item.envelope instanceof Envelope.Valid valid && valid.webhook();
    var value = json.write(record);
    return new Outgoing(
        Topics.PROCESSED,
        key,
        webhook ? ProcessedMessage.markedAsWebhook(value) : value,
        shared.headers);
  }
}
