package weir.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.record.Counts;

/// Changes to the counts of sources and batches, gathered to be added in one transaction.
public final class Tallies {
  /// The part that holds the counts of deletions, which belong to no partition.
  public static final int DELETIONS = -1;

  private static final String ADD =
      """
      insert into %1$s as t (%2$s, revision, first_ingested_at, last_ingested_at,
        stored, duplicate, filtered, dead_lettered, deleted)
      values (%3$s, ?, ?, ?, ?, ?, ?, ?, ?)
      on conflict (%2$s) do update set
        revision = excluded.revision,
        first_ingested_at = case when excluded.first_ingested_at < t.first_ingested_at
          then excluded.first_ingested_at else t.first_ingested_at end,
        last_ingested_at = case when excluded.last_ingested_at > t.last_ingested_at
          then excluded.last_ingested_at else t.last_ingested_at end,
        stored = t.stored + excluded.stored,
        duplicate = t.duplicate + excluded.duplicate,
        filtered = t.filtered + excluded.filtered,
        dead_lettered = t.dead_lettered + excluded.dead_lettered,
        deleted = t.deleted + excluded.deleted
      """;
  private static final String ADD_TO_SOURCE = ADD.formatted("sources", "source, part", "?, ?");
  private static final String ADD_TO_BATCH =
      ADD.formatted("batches", "batch, source, part", "?, ?, ?");

  private record Key(String source, @Nullable String batch) {}

  // Sorted, so that all transactions lock their parts in one order.
  private final Map<Integer, Map<Key, Tally>> parts = new TreeMap<>();

  public void add(int part, String source, @Nullable String batch, Tally tally) {
    parts
        .computeIfAbsent(part, _ -> new HashMap<>())
        .merge(new Key(source, batch), tally, Tally::plus);
  }

  public Counts total() {
    return parts.values().stream()
        .flatMap(part -> part.values().stream())
        .map(Tally::counts)
        .reduce(Counts.NONE, Counts::plus);
  }

  void save(Handle sql) {
    try (var sources = sql.prepareBatch(ADD_TO_SOURCE);
        var batches = sql.prepareBatch(ADD_TO_BATCH)) {
      parts.forEach((part, tallies) -> {
        long revision = nextRevision(sql, part);
        tallies.forEach((key, tally) -> {
          sources.add(row(tally, key.source, part, revision));
          if (key.batch != null) {
            batches.add(row(tally, key.batch, key.source, part, revision));
          }
        });
      });
      sources.execute();
      batches.execute();
    }
  }

  private static long nextRevision(Handle sql, int part) {
    return sql.select(
            """
            insert into revisions as r values (?, 1)
            on conflict (part) do update set revision = r.revision + 1 returning revision
            """,
            part)
        .mapTo(long.class)
        .one();
  }

  private static Object[] row(Tally tally, Object... leading) {
    var counts = tally.counts();
    var row = new ArrayList<>(List.of(leading));
    Collections.addAll(
        row,
        tally.firstIngestedAt(),
        tally.lastIngestedAt(),
        counts.stored(),
        counts.duplicate(),
        counts.filtered(),
        counts.deadLettered(),
        counts.deleted());
    return row.toArray();
  }
}
