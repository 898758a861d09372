package weir.log;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import weir.concurrent.VirtualThreads;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.record.Partition;
import weir.record.Position;

/// The durable, ordered log between the roles. Safe to share between threads. Methods that block
/// throw [weir.fault.Outage] within seconds if the broker is away.
public interface Log extends AutoCloseable {
  /// Appends messages in order, and gives the position of each once all of them are durable. It
  /// never blocks, so an event loop may call it. The future fails with [AppendFailed], or with
  /// [IllegalArgumentException] and nothing logged if a message is over [#maxMessageBytes]. What
  /// depends on the future must not block either: it runs on the thread that talks to the broker.
  CompletableFuture<List<Position>> append(List<Outgoing> messages);

  /// As [#append], for a caller that may block and will send everything again after any failure.
  default void appendAndWait(List<Outgoing> messages) {
    try {
      VirtualThreads.join(append(messages));
    } catch (AppendFailed failure) {
      throw new Outage(Dependency.LOG, String.valueOf(failure.getMessage()), failure);
    }
  }

  /// The most that key, value and headers of one message may add up to on one of Weir's own topics.
  /// It never blocks.
  int maxMessageBytes(String topic);

  /// Joins `group`, whose members share the topic's partitions. The topic need not exist yet.
  Subscription subscribe(String topic, String group);

  /// Reads every partition of the topic, in no group.
  Subscription read(String topic);

  /// What each partition holds now; empty if there is no such topic.
  Map<Partition, Extent> extents(String topic);

  /// For each partition that has a message written at or after `time`, the offset of the first.
  Map<Partition, Long> offsetsAt(String topic, Instant time);

  /// Deletes the messages of one of Weir's own topics that were written before `writtenBefore`, lie
  /// below `passed`, and have been read by every consumer group on the topic other than
  /// `ownGroups`. A partition that `passed` leaves out is not touched.
  ///
  /// @return the other groups that held anything back
  Set<String> trim(
      String topic, Map<Partition, Long> passed, Instant writtenBefore, Set<String> ownGroups);

  /// What would keep [#trim] from deleting all that the topic holds now, in words fit to show:
  /// other groups that are behind, or the topic itself if it is not Weir's to trim.
  Set<String> trimBlockers(String topic, Set<String> ownGroups);

  /// Returns if messages can be appended now.
  void check();

  @Override
  void close();
}
