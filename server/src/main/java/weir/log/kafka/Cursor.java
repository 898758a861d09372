package weir.log.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.header.Header;
import weir.log.Message;
import weir.log.Slice;
import weir.log.Subscription;
import weir.record.Partition;
import weir.value.Bytes;

/// Where the next slice of one partition starts.
final class Cursor {
  private final Partition partition;
  private long next;
  private int leaderEpoch;

  /// Whether the reader asked for the oldest message and has not been told which that is.
  private boolean atOldest;

  Cursor(Partition partition, long offset, int leaderEpoch) {
    this.leaderEpoch = leaderEpoch;
    this.partition = partition;
    atOldest = offset == Subscription.OLDEST;
    next = atOldest ? 0 : offset;
  }

  long next() {
    return next;
  }

  OffsetAndMetadata position() {
    return new OffsetAndMetadata(
        next, Optional.of(leaderEpoch).filter(epoch -> epoch != Subscription.NO_EPOCH), "");
  }

  Slice take(List<ConsumerRecord<Bytes, Bytes>> records, OffsetAndMetadata upTo) {
    leaderEpoch = upTo.leaderEpoch().orElse(Subscription.NO_EPOCH);
    var messages = new ArrayList<Message>(records.size());
    var time = Instant.EPOCH;
    for (var record : records) {
      if (record.timestamp() != time.toEpochMilli()) {
        time = Instant.ofEpochMilli(record.timestamp());
      }
      var headers = text(record.headers().toArray());
      messages.add(
          new Message(partition.at(record.offset()), time, record.key(), record.value(), headers));
    }
    return advance(upTo.offset(), messages, 0);
  }

  /// Moves to an offset that the log still holds. The slice tells the reader, if it needs to know.
  Optional<Slice> jumpTo(long offset) {
    if (offset > next) {
      // The epoch may have ended among the offsets that are passed over.
      leaderEpoch = Subscription.NO_EPOCH;
    }
    if (atOldest || offset == next) {
      next = offset;
      return Optional.empty();
    }
    return Optional.of(advance(offset, List.of(), Math.max(0, offset - next)));
  }

  private Slice advance(long upTo, List<Message> messages, long lost) {
    var slice = new Slice(partition, next, upTo, messages, lost, leaderEpoch);
    next = upTo;
    atOldest = false;
    return slice;
  }

  private static Map<String, String> text(Header[] headers) {
    if (headers.length == 0) {
      return Map.of();
    }
    var text = new HashMap<String, String>();
    for (var header : headers) {
      text.put(header.key(), header.value() == null ? "" : new String(header.value(), UTF_8));
    }
    return Map.copyOf(text);
  }
}
