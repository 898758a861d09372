package weir.log;

import java.util.List;
import weir.record.Partition;

/// The messages of one partition from offset `from` up to `next`. Each slice starts where the one
/// before it ended. Only if the brokers have lost the end of the partition, so that its offsets
/// will be used again, is there one empty slice whose `next` is below its `from`.
///
/// @param messages may be empty, where the offsets held only aborted messages or transaction
///   markers
/// @param lost how many offsets at the start had been deleted from the log before they were read
/// @param leaderEpoch to keep with any position up to `next`, for [Subscription#seek]
public record Slice(
    Partition partition, long from, long next, List<Message> messages, long lost, int leaderEpoch) {
  public boolean goesBack() {
    return next < from;
  }
}
