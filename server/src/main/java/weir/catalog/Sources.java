package weir.catalog;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import weir.concurrent.SharedRead;
import weir.record.Counts;

/// The sources and batches that have settled, with their counts.
public final class Sources {
  private static final int PIPELINE_PART = Integer.MIN_VALUE;

  /// Everything that a query's answer depends on, apart from the store. While nothing changes, it
  /// is the very same object each time.
  public record Snapshot(NavigableMap<String, SourceState> byName, long pipelineVersion) {
    public Counts total() {
      return byName.values().stream()
          .map(source -> source.tally().counts())
          .reduce(Counts.NONE, Counts::plus);
    }
  }

  private final Database database;
  private final SharedRead<Snapshot> current = new SharedRead<>(this::refresh);
  private final Map<String, Map<Integer, SourceState>> parts = new HashMap<>();
  private Map<Integer, Long> revisions = Map.of();
  private Snapshot snapshot = new Snapshot(Collections.emptyNavigableMap(), 0);

  Sources(Database database) {
    this.database = database;
  }

  /// Shows all that settled before the call. It costs one small query, and another for the rows
  /// that changed since the last call.
  public Snapshot snapshot() {
    return current.get();
  }

  /// The tally of each source that has records in `batch`.
  public Map<String, Tally> batch(String batch) {
    return database.read(sql ->
        sql.select("select * from batches where batch = ?", batch)
            .map((row, _) -> Map.entry(row.getString("source"), Tally.of(row)))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Tally::plus, TreeMap::new)));
  }

  private Snapshot refresh() {
    return database.read(sql -> {
      var now = revisions(sql);
      if (!now.equals(revisions)) {
        var byName = new TreeMap<>(snapshot.byName());
        now.forEach((part, revision) -> {
          long known = revisions.getOrDefault(part, 0L);
          if (part != PIPELINE_PART && revision != known) {
            changedRows(sql, part, known).forEach(row -> byName.put(row.name(), merge(part, row)));
          }
        });
        snapshot =
            new Snapshot(
                Collections.unmodifiableNavigableMap(byName), now.getOrDefault(PIPELINE_PART, 0L));
        revisions = now;
      }
      return snapshot;
    });
  }

  private static Map<Integer, Long> revisions(Handle sql) {
    return sql.select(
            "select part, revision from revisions union all select ?, max(version) from pipelines",
            PIPELINE_PART)
        .map((row, _) -> Map.entry(row.getInt(1), row.getLong(2)))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static List<SourceState> changedRows(Handle sql, int part, long since) {
    return sql.select("select * from sources where part = ? and revision > ?", part, since)
        .map((row, _) ->
            new SourceState(row.getString("source"), Tally.of(row), row.getLong("revision")))
        .list();
  }

  private SourceState merge(int part, SourceState row) {
    var ofSource = parts.computeIfAbsent(row.name(), _ -> new HashMap<>());
    ofSource.put(part, row);
    return ofSource.values().stream()
        .reduce((a, b) ->
            new SourceState(a.name(), a.tally().plus(b.tally()), a.version() + b.version()))
        .orElseThrow();
  }
}
