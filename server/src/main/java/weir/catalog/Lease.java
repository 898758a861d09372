package weir.catalog;

import weir.record.Partition;

/// A worker's right to settle one partition, which ends when any worker acquires it again.
///
/// @param epoch rises with each acquisition
/// @param next the first offset that has not settled, or [weir.log.Subscription#OLDEST]
/// @param leaderEpoch the log's, from when `next` was read
/// @param claimEnd offsets below it were begun by an earlier holder, and must be redone with the
///   rules of `claimVersion`
public record Lease(
    Partition partition, long epoch, long next, int leaderEpoch, long claimEnd, long claimVersion) {
  /// Another worker holds the partition now. The transaction that found this out changed nothing.
  public static final class Lost extends RuntimeException {
    Lost(Partition partition) {
      super("Another worker has taken partition " + partition, null, false, false);
    }
  }
}
