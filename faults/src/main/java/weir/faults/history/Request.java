package weir.faults.history;

import java.util.List;

/// A line of the ledger: some records, and the reply to each attempt at sending them.
public record Request(List<Sent> records, List<Reply> replies) {
  public List<Reply.Acknowledged> acknowledgements() {
    return replies.stream()
        .filter(Reply.Acknowledged.class::isInstance)
        .map(Reply.Acknowledged.class::cast)
        .toList();
  }

  public boolean wasAcknowledged() {
    return !acknowledgements().isEmpty();
  }

  public boolean wasRefused() {
    return replies.stream().allMatch(Reply.Refused.class::isInstance);
  }
}
