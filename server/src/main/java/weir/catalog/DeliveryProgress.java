package weir.catalog;

import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import weir.log.Subscription;
import weir.record.Partition;
import weir.value.Bytes;

/// How far each delivery has come, with its counts and dead letters.
public final class DeliveryProgress {
  /// The first unfinished offset of a partition.
  ///
  /// @param fences what the reader has to remember of the messages before it
  public record Place(long next, int leaderEpoch, String fences) {
    public static Place at(long next) {
      return new Place(next, Subscription.NO_EPOCH, "");
    }
  }

  /// Totals, so that saving them twice does no harm.
  ///
  /// @param empty null messages, which are skipped
  /// @param lost offsets that were deleted from the topic before they were read
  public record Totals(long delivered, long empty, long lost) {}

  /// A delivery as it was last saved.
  public record Saved(
      long generation,
      Totals totals,
      long deadLettered,
      DeliveryReport report,
      Map<Partition, Place> places) {}

  /// The right to save for a delivery.
  public record Holder(String name, String node, long generation) {}

  /// What has happened since the last save.
  ///
  /// @param replayed dead letters whose replay has ended, each as it stands now
  public record Update(
      Totals totals,
      DeliveryReport report,
      Map<Partition, Place> moved,
      Collection<DeadLetter> failed,
      List<DeadLetter> replayed) {}

  private final Database database;

  DeliveryProgress(Database database) {
    this.database = database;
  }

  public Optional<Saved> get(String name) {
    return database.read(sql -> {
      // Places first, so that whoever sees a lag of zero sees the final counts too.
      var places = places(sql, name);
      return sql.select("select * from deliveries where name = ?", name)
          .map((row, _) ->
              new Saved(
                  row.getLong("generation"),
                  new Totals(row.getLong("delivered"), row.getLong("empty"), row.getLong("lost")),
                  row.getLong("dead_lettered"),
                  DeliveryReport.read(row.getString("report")),
                  places))
          .findOne();
    });
  }

  private static Map<Partition, Place> places(Handle sql, String name) {
    return sql.select(
            "select topic_id, part, next_offset, leader_epoch, fences from delivery_positions where name = ?",
            name)
        .map((row, _) ->
            Map.entry(
                new Partition(row.getString(1), row.getInt(2)),
                new Place(row.getLong(3), row.getInt(4), row.getString(5))))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /// Saves all of it or none. Repeating it after an outage is safe.
  ///
  /// @return false if the delivery has another owner or generation, and nothing was saved
  public boolean save(Holder holder, Update update) {
    return database.write(sql -> {
      var totals = update.totals;
      int held =
          sql.execute(
              """
              update deliveries set delivered = ?, empty = ?, lost = ?, report = ?
              where name = ? and owner = ? and generation = ?
              """,
              totals.delivered,
              totals.empty,
              totals.lost,
              update.report.write(),
              holder.name,
              holder.node,
              holder.generation);
      if (held == 0) {
        return false;
      }
      update.moved.forEach((partition, place) -> savePlace(sql, holder.name, partition, place));
      int more = addLetters(sql, update.failed) - endReplays(sql, update.replayed);
      if (more != 0) {
        sql.execute(
            "update deliveries set dead_lettered = dead_lettered + ? where name = ?",
            more,
            holder.name);
      }
      return true;
    });
  }

  static void savePlace(Handle sql, String name, Partition partition, Place place) {
    sql.execute(
        """
        insert into delivery_positions values (?, ?, ?, ?, ?, ?) on conflict (name, topic_id, part)
        do update set next_offset = excluded.next_offset, leader_epoch = excluded.leader_epoch,
          fences = excluded.fences
        """,
        name,
        partition.topicId(),
        partition.number(),
        place.next,
        place.leaderEpoch,
        place.fences);
  }

  /// After a crash or a rewind a record may fail a second time, and keeps its one dead letter.
  private static int addLetters(Handle sql, Collection<DeadLetter> failed) {
    var fresh = new ArrayList<DeadLetter>();
    var again = new ArrayList<DeadLetter>();
    for (var letter : failed) {
      var known = find(sql, letter.id());
      if (known.isEmpty()) {
        fresh.add(letter);
      } else if (known.get().status().state() == DeadLetter.State.RESOLVED) {
        // A resolved letter is reopened as if by a replay that failed.
        sql.execute("update dead_letters set state = 'replaying' where id = ?", letter.id());
        again.add(known.get().reopened(letter.failure()));
      }
    }
    DeadLetters.insert(sql, fresh);
    DeadLetters.endReplays(sql, again);
    return fresh.size() + again.size();
  }

  /// Returns how many were resolved.
  private static int endReplays(Handle sql, List<DeadLetter> replayed) {
    int resolved = 0;
    for (var letter : replayed) {
      if (letter.status().state() == DeadLetter.State.RESOLVED) {
        resolved +=
            sql.execute(
                "update dead_letters set due_at = null where id = ? and attempt = ? and state = 'replaying'",
                letter.id(),
                letter.attempt());
      }
    }
    DeadLetters.endReplays(sql, replayed);
    return resolved;
  }

  private static Optional<DeadLetter> find(Handle sql, String id) {
    return sql.select("select * from dead_letters where id = ?", id)
        .map(DeadLetterRows::read)
        .findOne();
  }

  /// The first of a delivery's dead letters whose replay is due, in log order. It stops at `limit`,
  /// or soon after `maxBytes` of originals.
  public List<DeadLetter> dueReplays(String name, Instant now, int limit, long maxBytes) {
    return database.read(sql -> {
      var ids =
          sql.select(
                  """
                  select id from dead_letters
                  where stage = 'delivery' and state = 'replaying' and due_at <= ? and delivery = ?
                  order by origin_offset limit ?
                  """,
                  now.toEpochMilli(),
                  name,
                  limit)
              .mapTo(String.class)
              .list();
      var letters = new ArrayList<DeadLetter>();
      long bytes = 0;
      for (int i = 0; i < ids.size() && bytes < maxBytes; i++) {
        var letter = find(sql, ids.get(i));
        letter.ifPresent(letters::add);
        bytes += letter.map(found -> found.original().value()).map(Bytes::length).orElse(0);
      }
      return letters;
    });
  }

  /// The deliveries that have dead letters waiting to be replayed.
  public List<String> withReplays() {
    return database.read(sql ->
        sql.select(
                "select distinct delivery from dead_letters where stage = 'delivery' and state = 'replaying'")
            .mapTo(String.class)
            .list());
  }

  /// Opens again the dead letters that wait for a delivery that is no more.
  public void abandonReplays(String name) {
    database.change(sql ->
        sql.execute(
            "update dead_letters set state = 'open' where stage = 'delivery' and state = 'replaying' and delivery = ?",
            name));
  }
}
