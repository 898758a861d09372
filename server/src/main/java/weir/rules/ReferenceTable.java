package weir.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.value.Excerpts;

/// Rows that a `lookup` step can join to records. Safe to share between threads.
public final class ReferenceTable {
  private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();
  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<String, Map<String, List<Map<String, @Nullable Object>>>> indexes =
      new ConcurrentHashMap<>();

  private ReferenceTable() {}

  /// Takes objects as `Json` reads them, which nobody may change afterwards.
  ///
  /// @throws Problem if a row is not an object
  public static ReferenceTable of(List<? extends @Nullable Object> rows) {
    var table = new ReferenceTable();
    for (var value : rows) {
      var row = Trees.asObject(value);
      if (row == null) {
        throw new Problem(
            400,
            "bad_table",
            "Row %d is %s, but has to be an object."
                .formatted(table.size() + 1, Excerpts.describe(value)));
      }
      table.rows.add(row);
      table.columns.addAll(row.keySet());
    }
    return table;
  }

  public int size() {
    return rows.size();
  }

  public Set<String> columns() {
    return Collections.unmodifiableSet(columns);
  }

  /// The rows by the text of their `column`, so that 7 finds "7".
  Map<String, List<Map<String, @Nullable Object>>> indexBy(String column) {
    return indexes.computeIfAbsent(
        column,
        _ -> {
          var index = new HashMap<String, List<Map<String, @Nullable Object>>>();
          for (var row : rows) {
            var key = Trees.text(row.get(column));
            if (key != null) {
              var matches = index.computeIfAbsent(key, _ -> new ArrayList<>(1));
              if (matches.isEmpty() || !matches.getFirst().equals(row)) {
                matches.add(row);
              }
            }
          }
          return index;
        });
  }
}
