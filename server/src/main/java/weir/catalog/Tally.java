package weir.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import weir.record.Counts;

/// The counts of some messages, and the span of their `ingestedAt` in epoch milliseconds.
public record Tally(Counts counts, long firstIngestedAt, long lastIngestedAt) {
  /// For a change of counts that brings no new message.
  public Tally(Counts counts) {
    this(counts, Long.MAX_VALUE, Long.MIN_VALUE);
  }

  public Tally plus(Tally other) {
    return new Tally(
        counts.plus(other.counts),
        Math.min(firstIngestedAt, other.firstIngestedAt),
        Math.max(lastIngestedAt, other.lastIngestedAt));
  }

  static Tally of(ResultSet row) throws SQLException {
    return new Tally(
        new Counts(
            row.getLong("stored"),
            row.getLong("duplicate"),
            row.getLong("filtered"),
            row.getLong("dead_lettered"),
            row.getLong("deleted")),
        row.getLong("first_ingested_at"),
        row.getLong("last_ingested_at"));
  }
}
