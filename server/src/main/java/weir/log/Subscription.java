package weir.log;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weir.record.Partition;

/// Reads the committed messages of one topic, from positions that the caller keeps. For one thread,
/// apart from [#wake].
public interface Subscription extends AutoCloseable {
  /// Starts at the oldest message left, without calling what was trimmed before it lost.
  long OLDEST = -1;

  /// For an offset that did not come from a [Slice].
  int NO_EPOCH = -1;

  /// The partitions that are this reader's now. It changes only during [#poll]. When a topic is
  /// made again, its old partitions leave the set and new ones enter.
  Set<Partition> assigned();

  /// The assigned partitions that give nothing until [#seek] says where to start. A partition that
  /// was taken away and given back is among them again.
  Set<Partition> unpositioned();

  /// With the [Slice#leaderEpoch] of the offset, the brokers can tell whether they have since lost
  /// messages below it, and from where, even if new messages have taken their offsets.
  void seek(Partition partition, long offset, int leaderEpoch);

  default void seek(Partition partition, long offset) {
    seek(partition, offset, NO_EPOCH);
  }

  /// Waits up to `timeout` for messages, and returns a few megabytes at most, with one slice for
  /// each partition that moved. It returns early when [#assigned] changes. While the broker is away
  /// it returns nothing; if the broker refuses to be read, it throws [weir.fault.Outage].
  List<Slice> poll(Duration timeout);

  /// Holds back exactly these partitions, so that a busy reader can go on polling and stay in its
  /// group.
  void pause(Set<Partition> partitions);

  /// Tells lag tools how far the group has come. It does not wait, and a failure is ignored.
  void report(Map<Partition, Long> next);

  /// Makes the current or next [#poll] return early. Any thread may call it.
  void wake();

  @Override
  void close();
}
