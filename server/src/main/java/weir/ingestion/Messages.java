package weir.ingestion;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.fault.Problem;
import weir.log.Headers;
import weir.log.Outgoing;
import weir.log.Topics;
import weir.record.EnvelopeWriter;
import weir.record.Incoming;
import weir.record.Partition;
import weir.record.Position;
import weir.record.RecordIds;
import weir.rules.Pipeline;
import weir.rules.SourceRules;

/// A submission's records with their ids, ready for the log.
record Messages(List<Incoming> items, List<String> recordIds, List<Outgoing> outgoing) {
  private static final Map<String, String> RETRY = Map.of(Headers.RETRY, "1");

  /// Generous room for a message's key and headers, a replay's included.
  private static final int BESIDES_VALUE = 128;

  /// What a record's objects take on the way to the log and in the reply, apart from its envelope.
  private static final int BYTES_PER_RECORD = 300;

  /// Wraps each record.
  ///
  /// @param retry whether these ids have been handed out before
  /// @param memory hears of the bytes that each message takes
  /// @throws Problem 413 if the topic is too small for one of them
  static Messages of(
      Submission submission,
      Pipeline pipeline,
      RecordIds.Block ids,
      boolean retry,
      int maxBytes,
      LongConsumer memory) {
    var items = submission.items();
    var deliveryId = submission.deliveryId();
    var envelopes =
        new EnvelopeWriter(ids.ingestedAt(), submission.batch(), deliveryId != null, maxBytes);
    var messages =
        new Messages(items, new ArrayList<>(items.size()), new ArrayList<>(items.size()));
    var source = "";
    int sourceHash = 0;
    SourceRules rules = null;
    for (int i = 0; i < items.size(); i++) {
      var item = items.get(i);
      if (rules == null || !item.source().equals(source)) {
        source = item.source();
        sourceHash = RecordIds.hash(source);
        rules = pipeline.rulesFor(source);
      }
      var id =
          deliveryId == null ? ids.id(i, sourceHash) : RecordIds.ofWebhook(source, deliveryId, i);
      var key = keyOf(item, rules);
      var messageKey = key != null ? source + '/' + key : rules.ordered() ? source : null;
      var envelope = envelopes.write(id, item, key);
      if (envelope.length() + (messageKey == null ? 0 : 3 * messageKey.length()) + BESIDES_VALUE
          > maxBytes) {
        throw new Problem(
            413,
            "record_too_large",
            "Record %d does not fit the topic %s, whose messages are at most %d bytes. Split it, or raise the topic's max.message.bytes."
                .formatted(i + 1, Topics.RAW, maxBytes));
      }
      memory.accept(
          BYTES_PER_RECORD
              + envelope.length()
              + (key == null ? 0 : 2L * (source.length() + key.length())));
      messages.recordIds.add(id);
      messages.outgoing.add(
          new Outgoing(Topics.RAW, messageKey, envelope, retry ? RETRY : Map.of()));
    }
    return messages;
  }

  private static @Nullable String keyOf(Incoming item, SourceRules rules) {
    if (!(item instanceof Incoming.Valid valid)) {
      return null;
    }
    return valid.key() != null ? valid.key() : rules.keyOf(valid.payload());
  }

  /// The last record of each source in each partition, in the order of the request.
  List<LatestRecords.Update> latest(List<Position> positions) {
    var updates = new ArrayList<LatestRecords.Update>(1);
    var seen = new HashSet<Map.Entry<String, Partition>>();
    for (int i = items.size() - 1; i >= 0; i--) {
      var position = positions.get(i);
      if (items.get(i) instanceof Incoming.Valid valid
          && seen.add(Map.entry(valid.source(), position.partition()))) {
        updates.add(new LatestRecords.Update(valid.source(), position, outgoing.get(i).value()));
      }
    }
    return updates.reversed();
  }
}
