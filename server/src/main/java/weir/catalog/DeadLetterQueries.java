package weir.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Reads selections of dead letters, however many there are, in bounded memory.
public final class DeadLetterQueries {
  private static final int PAGE_BYTES = 8 << 20;
  private static final int STEP = 2000;

  /// A dead letter's place in the order of ingestion, which a replay does not change.
  public record Place(long ingestedAt, long offset, String id) {}

  /// Some dead letters, and where to go on if there are more.
  public record Page(List<DeadLetter> letters, @Nullable Place next) {}

  /// The open dead letters that have one cause.
  public record Group(
      String source,
      String stage,
      String code,
      @Nullable String field,
      long count,
      Instant firstFailedAt,
      Instant lastFailedAt) {}

  private record Entry(Place place, long bytes) {}

  private final Database database;
  private final DeadLetters table;

  DeadLetterQueries(Database database) {
    this.database = database;
    this.table = new DeadLetters(database);
  }

  /// Newest first. A page of large originals may be shorter than `limit`.
  public Page page(DeadLetterSelection selection, @Nullable Place after, int limit) {
    var entries = entries(selection, after, "<", "desc", limit + 1);
    var shown = withinBytes(entries.subList(0, Math.min(limit, entries.size())));
    return new Page(load(shown), shown.size() < entries.size() ? shown.getLast().place : null);
  }

  /// Gives the selected letters, oldest first, a few at a time. Each comes once, whatever `action`
  /// does to it.
  public void forEach(DeadLetterSelection selection, Consumer<List<DeadLetter>> action) {
    walk(
        selection,
        entries -> {
          for (var rest = entries; !rest.isEmpty(); ) {
            var some = withinBytes(rest);
            action.accept(load(some));
            rest = rest.subList(some.size(), rest.size());
          }
        });
  }

  /// As [#forEach], for the ids alone.
  void forEachId(DeadLetterSelection selection, Consumer<List<String>> action) {
    walk(selection, entries -> action.accept(ids(entries)));
  }

  /// The first few that wait for their replay to be sent, in the order in which they are due.
  public List<DeadLetter> due(DeadLetterSelection selection, Instant now) {
    var waiting =
        selection.state(DeadLetter.State.REPLAYING).and("due_at <= ?", now.toEpochMilli());
    return load(
        withinBytes(entries(waiting, "order by due_at, ingested_at, origin_offset limit " + STEP)));
  }

  /// The largest first.
  public List<Group> groups(DeadLetterSelection selection) {
    return database.read(sql ->
        selection
            .state(DeadLetter.State.OPEN)
            .select(
                sql,
                "source, stage, code, field, count(*), min(failed_at), max(failed_at)",
                "group by source, stage, code, field order by count(*) desc, source, code")
            .map((row, _) ->
                new Group(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getLong(5),
                    Instant.ofEpochMilli(row.getLong(6)),
                    Instant.ofEpochMilli(row.getLong(7))))
            .list());
  }

  public long count(DeadLetterSelection selection) {
    return database.read(sql -> selection.select(sql, "count(*)", "").mapTo(long.class).one());
  }

  /// How many are in each state, at one moment.
  public Map<String, Long> countByState(DeadLetterSelection selection) {
    return database.read(sql ->
        selection
            .select(sql, "state, count(*)", "group by state")
            .map((row, _) -> Map.entry(row.getString(1), row.getLong(2)))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private void walk(DeadLetterSelection selection, Consumer<List<Entry>> action) {
    var entries = entries(selection, null, ">", "asc", STEP);
    while (!entries.isEmpty()) {
      action.accept(entries);
      entries =
          entries.size() < STEP
              ? List.of()
              : entries(selection, entries.getLast().place, ">", "asc", STEP);
    }
  }

  private List<Entry> entries(
      DeadLetterSelection selection,
      @Nullable Place after,
      String beyond,
      String direction,
      int limit) {
    var rest =
        after == null
            ? selection
            : selection.and(
                "(ingested_at, origin_offset, id) " + beyond + " (?, ?, ?)",
                after.ingestedAt,
                after.offset,
                after.id);
    return entries(
        rest,
        "order by ingested_at %1$s, origin_offset %1$s, id %1$s limit %2$d"
            .formatted(direction, limit));
  }

  private List<Entry> entries(DeadLetterSelection selection, String order) {
    return database.read(sql ->
        selection
            .select(sql, "ingested_at, origin_offset, id, length(original)", order)
            .map((row, _) ->
                new Entry(
                    new Place(row.getLong(1), row.getLong(2), row.getString(3)), row.getLong(4)))
            .list());
  }

  private static List<Entry> withinBytes(List<Entry> entries) {
    long bytes = 0;
    int count = 0;
    while (count < entries.size() && bytes < PAGE_BYTES) {
      bytes += entries.get(count++).bytes;
    }
    return entries.subList(0, count);
  }

  private List<DeadLetter> load(List<Entry> entries) {
    var ids = ids(entries);
    var found = table.find(ids);
    return ids.stream()
        .filter(found::containsKey)
        .map(id -> requireNonNull(found.get(id)))
        .toList();
  }

  private static List<String> ids(List<Entry> entries) {
    return entries.stream().map(entry -> entry.place.id).toList();
  }
}
