package weir.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Moves dead letters between states. Every update names the state that it expects, so two that
/// race cannot both win.
public final class DeadLetterChanges {
  /// Who asks for a change, and when.
  public record Author(String name, Instant at) {}

  private final Database database;
  private final DeadLetterQueries queries;

  DeadLetterChanges(Database database) {
    this.database = database;
    this.queries = new DeadLetterQueries(database);
  }

  /// Puts the open letters of a selection in the outbox with their next attempt, due `interval`
  /// apart.
  ///
  /// @return how many
  public long replay(
      DeadLetterSelection selection, String replayId, Duration interval, Author author) {
    var position = new AtomicLong();
    return updateEach(
        selection.state(DeadLetter.State.OPEN),
        """
        update dead_letters set state = 'replaying', attempt = attempt + 1,
          changed_by = ?, changed_at = ?, replay_id = ?, due_at = ?
        where id = ? and state = 'open'
        """,
        id ->
            List.of(
                author.name,
                author.at.toEpochMilli(),
                replayId,
                author.at.plus(interval.multipliedBy(position.getAndIncrement())).toEpochMilli(),
                id));
  }

  /// Notes that these attempts are on the log, and need not be sent again before `due`.
  public void sent(List<DeadLetter> letters, Instant due) {
    update(
        "update dead_letters set due_at = ? where id = ? and attempt = ? and state = 'replaying'",
        letters.stream()
            .map(letter -> List.<Object>of(due.toEpochMilli(), letter.id(), letter.attempt()))
            .toList());
  }

  /// Ends replays that could not be sent at all.
  public void reopen(List<DeadLetter> letters) {
    database.change(sql -> DeadLetters.endReplays(sql, letters));
  }

  /// Gives up the open letters of a selection, and returns how many.
  public long discard(DeadLetterSelection selection, Author author) {
    return updateEach(
        selection.state(DeadLetter.State.OPEN),
        "update dead_letters set state = 'discarded', changed_by = ?, changed_at = ? where id = ? and state = 'open'",
        id -> List.of(author.name, author.at.toEpochMilli(), id));
  }

  /// Removes all that these letters hold of their records. Those not yet resolved become discarded.
  public void erase(List<DeadLetter> letters, Author author) {
    update(
        """
        update dead_letters set original = null, message_key = null, error = 'The record was deleted.',
          state = case state when 'resolved' then state else 'discarded' end,
          changed_by = ?, changed_at = ?
        where id = ?
        """,
        letters.stream()
            .map(letter -> List.<Object>of(author.name, author.at.toEpochMilli(), letter.id()))
            .toList());
  }

  /// Removes the letters of a selection altogether, unless a replay is under way.
  public void expire(DeadLetterSelection selection) {
    updateEach(
        selection,
        "delete from dead_letters where id = ? and state <> 'replaying'",
        id -> List.of(id));
  }

  // A few thousand a transaction, so that processing is never kept waiting for long.
  private long updateEach(
      DeadLetterSelection selection, String statement, Function<String, List<Object>> values) {
    var changed = new AtomicLong();
    queries.forEachId(
        selection, ids -> changed.addAndGet(update(statement, ids.stream().map(values).toList())));
    return changed.get();
  }

  private int update(String statement, List<List<Object>> rows) {
    if (rows.isEmpty()) {
      return 0;
    }
    return database.write(sql -> {
      try (var batch = sql.prepareBatch(statement)) {
        rows.forEach(row -> batch.add(row.toArray()));
        return IntStream.of(batch.execute()).sum();
      }
    });
  }
}
