package weir.catalog;

import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/// The table of dead letters, as the stages that make them use it.
public final class DeadLetters {
  private final Database database;

  DeadLetters(Database database) {
    this.database = database;
  }

  public Optional<DeadLetter> get(String id) {
    return Optional.ofNullable(find(List.of(id)).get(id));
  }

  public Map<String, DeadLetter> find(Collection<String> ids) {
    return database
        .selectAmong("select * from dead_letters where id in (<values>)", ids, DeadLetterRows::read)
        .stream()
        .collect(toMap(DeadLetter::id, letter -> letter));
  }

  /// The ids among these that a dead letter has, in any state.
  public Set<String> existing(Collection<String> ids) {
    return Set.copyOf(
        database.selectAmong(
            "select id from dead_letters where id in (<values>)",
            ids,
            (row, _) -> row.getString(1)));
  }

  /// The ids among these whose dead letter no replay has resolved.
  public List<String> unresolved(Collection<String> ids) {
    return database.selectAmong(
        "select id from dead_letters where id in (<values>) and state <> 'resolved'",
        ids,
        (row, _) -> row.getString(1));
  }

  /// The sources among these that have any dead letter.
  public Set<String> sourcesWithAny(Collection<String> sources) {
    return Set.copyOf(
        database.selectAmong(
            """
            select source from sources s where source in (<values>)
            and exists (select 1 from dead_letters d where d.source = s.source)
            """,
            sources,
            (row, _) -> row.getString(1)));
  }

  /// How many open dead letters each source has, of both stages.
  public Map<String, Long> openBySource() {
    return database.read(sql ->
        sql.select("select source, count(*) from dead_letters where state = 'open' group by source")
            .map((row, _) -> Map.entry(row.getString(1), row.getLong(2)))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /// Processing's newest dead letter for a record id, among the sources that `visible` admits.
  public Optional<DeadLetter> ofRecord(String recordId, Predicate<String> visible) {
    return database.read(sql ->
        sql.select(
                "select * from dead_letters where record_id = ? and delivery is null order by failed_at desc",
                DeadLetterRows.recordId(recordId))
            .map(DeadLetterRows::read)
            .filter(letter -> visible.test(letter.original().source()))
            .findFirst());
  }

  /// Adds first failures, in the caller's transaction. An id that is there already fails it.
  public static void insert(Handle sql, List<DeadLetter> letters) {
    if (!letters.isEmpty()) {
      try (var batch = sql.prepareBatch(DeadLetterRows.INSERT)) {
        letters.forEach(letter -> DeadLetterRows.add(batch, letter));
        batch.execute();
      }
    }
  }

  /// Saves how replays ended, in the caller's transaction. A letter that has moved on is left
  /// alone.
  public static void endReplays(Handle sql, List<DeadLetter> letters) {
    if (letters.isEmpty()) {
      return;
    }
    try (var batch =
        sql.prepareBatch(
            """
            update dead_letters set state = ?, code = ?, step = ?, field = ?, error = ?, failed_at = ?
            where id = ? and attempt = ? and state = 'replaying'
            """)) {
      for (var letter : letters) {
        var failure = letter.failure();
        batch
            .bind(0, letter.status().state().toString())
            .bind(1, failure.code())
            .bind(2, failure.step())
            .bind(3, failure.field())
            .bind(4, failure.error())
            .bind(5, failure.at().toEpochMilli())
            .bind(6, letter.id())
            .bind(7, letter.attempt())
            .add();
      }
      batch.execute();
    }
  }
}
