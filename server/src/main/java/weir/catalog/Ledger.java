package weir.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import weir.concurrent.SharedRead;
import weir.concurrent.Signal;
import weir.log.Subscription;
import weir.record.Partition;

/// How far processing has come in each partition. A record has settled when this has passed it.
public final class Ledger {
  private static final String HELD = " where topic_id = ? and part = ? and epoch = ?";

  /// A lease's partition, up to the offset `next`.
  ///
  /// @param lost offsets that were deleted from the log before they could be read
  public record Range(Lease lease, long next, int leaderEpoch, long lost) {}

  /// All that settling a batch changes in the catalog.
  ///
  /// @param failed new dead letters
  /// @param replayed dead letters whose replay has ended, each as it stands now
  public record Entry(
      List<Range> ranges, Tallies tallies, List<DeadLetter> failed, List<DeadLetter> replayed) {}

  private final Database database;
  private final Signal advanced = new Signal();
  private final SharedRead<Map<Partition, Long>> settled = new SharedRead<>(this::readSettled);

  Ledger(Database database) {
    this.database = database;
  }

  /// Takes the partition from whoever held it.
  public Lease acquire(Partition partition) {
    return database.write(sql ->
        sql.select(
                """
                insert into positions as p values (?, ?, ?, ?, ?, 0, 1, 0)
                on conflict (topic_id, part) do update set epoch = p.epoch + 1
                returning epoch, next_offset, leader_epoch, claim_end, claim_version
                """,
                partition.topicId(),
                partition.number(),
                Subscription.OLDEST,
                Subscription.NO_EPOCH,
                Subscription.OLDEST)
            .map((row, _) ->
                new Lease(
                    partition,
                    row.getLong(1),
                    row.getLong(2),
                    row.getInt(3),
                    row.getLong(4),
                    row.getLong(5)))
            .one());
  }

  /// Binds the ranges to the newest pipeline version, so that no record in them can meet two sets
  /// of rules.
  ///
  /// @return that version
  /// @throws Lease.Lost if any of the leases has ended
  public long claim(List<Range> ranges) {
    return database.write(sql -> {
      long version = Pipelines.newestVersion(sql);
      update(
          sql, "claim_end = ?, claim_version = ?", ranges, range -> List.of(range.next, version));
      return version;
    });
  }

  /// Moves the positions, and adds the counts and dead letters: all of it or none.
  ///
  /// @throws Lease.Lost if any of the leases has ended
  public void settle(Entry entry) {
    database.change(sql -> {
      update(
          sql,
          "next_offset = ?, leader_epoch = ?, lost = lost + ?",
          entry.ranges,
          range -> List.of(range.next, range.leaderEpoch, range.lost));
      entry.tallies.save(sql);
      DeadLetters.insert(sql, entry.failed);
      DeadLetters.endReplays(sql, entry.replayed);
    });
    advanced.raise();
  }

  /// Takes the position back to where the log was cut, and drops any claim, since the offsets from
  /// there on will name other messages. The lease is of no further use.
  ///
  /// @throws Lease.Lost if the lease had ended
  public void goBack(Lease lease, long cut) {
    var range = new Range(lease, cut, lease.leaderEpoch(), 0);
    database.change(sql ->
        update(sql, "next_offset = ?, claim_end = ?", List.of(range), _ -> List.of(cut, cut)));
  }

  private static void update(
      Handle sql, String assignments, List<Range> ranges, Function<Range, List<Object>> values) {
    // One order of locks for all workers, since an old and a new holder may both be at work.
    var ordered =
        ranges.stream()
            .sorted(Comparator.comparingInt(range -> range.lease.partition().number()))
            .toList();
    try (var batch = sql.prepareBatch("update positions set " + assignments + HELD)) {
      for (var range : ordered) {
        var partition = range.lease.partition();
        var row = new ArrayList<>(values.apply(range));
        Collections.addAll(row, partition.topicId(), partition.number(), range.lease.epoch());
        batch.add(row.toArray());
      }
      var changed = batch.execute();
      for (int i = 0; i < changed.length; i++) {
        if (changed[i] == 0) {
          throw new Lease.Lost(ordered.get(i).lease.partition());
        }
      }
    }
  }

  /// The first offset that has not settled, for each partition that a worker has ever held.
  public Map<Partition, Long> settled() {
    return settled.get();
  }

  /// How many offsets were deleted from the log before processing could read them.
  public long lost() {
    return database.read(
        sql -> sql.select("select coalesce(sum(lost), 0) from positions").mapTo(long.class).one());
  }

  /// Raised when a worker of this process settles a batch. Other processes' work shows only in
  /// [#settled].
  public Signal advanced() {
    return advanced;
  }

  private Map<Partition, Long> readSettled() {
    return database.read(sql ->
        sql.select("select topic_id, part, next_offset from positions")
            .map((row, _) ->
                Map.entry(new Partition(row.getString(1), row.getInt(2)), row.getLong(3)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue)));
  }
}
