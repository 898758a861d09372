package weir.rules;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.expression.Expression;
import weir.settings.Setting;
import weir.settings.Suggestions;
import weir.value.Excerpts;

/// Reads `lookup` steps and binds them to their tables.
final class Lookups {
  /// What becomes of a record that finds no row.
  private enum Missing {
    KEEP,
    DROP,
    DEAD_LETTER
  }

  private final Map<String, ReferenceTable> tables;
  private final boolean strict;
  private final Set<String> used = new TreeSet<>();
  private final Map<String, String> unfit = new HashMap<>();

  /// A table that cannot serve a step is a mistake if `strict`, and otherwise fails its records.
  Lookups(Map<String, ReferenceTable> tables, boolean strict) {
    this.tables = tables;
    this.strict = strict;
  }

  Set<String> used() {
    return Collections.unmodifiableSet(used);
  }

  /// Why a table cannot serve some step, by the table's name.
  Map<String, String> unfit() {
    return Map.copyOf(unfit);
  }

  Step.Action step(Setting setting) {
    var name = setting.get("table").required().text().orElse(null);
    var by = setting.get("by").required().as(Field::parse).orElse(null);
    var into = setting.get("into").required().as(Field::parse).orElse(null);
    var chosenColumn = setting.get("column").text();
    var missing = setting.get("missing").choice(Missing.class).orElse(Missing.KEEP);
    if (name == null || by == null || into == null) {
      return (_, _) -> true; // The file is refused anyway.
    }
    used.add(name);
    var column = chosenColumn.orElse(by.lastName());
    var table = tables.get(name);
    if (table == null) {
      return unusable(
          setting,
          name,
          by,
          "The table %s is not loaded. Load it with: weir lookup load %s FILE"
              .formatted(name, name));
    }
    if (table.size() > 0 && !table.columns().contains(column)) {
      return unusable(
          setting,
          name,
          by,
          "The table %s has no column \"%s\"; name one with column:. %s"
              .formatted(name, column, Suggestions.hint(column, table.columns())));
    }
    return new Lookup(name, table.indexBy(column), column, by, into, missing);
  }

  private Step.Action unusable(Setting setting, String table, Field by, String why) {
    unfit.put(table, why);
    if (strict) {
      setting.get("table").mistake(why);
    }
    return (_, _) -> {
      throw new Rejection("table_missing", by.toString(), why);
    };
  }

  private record Lookup(
      String table,
      Map<String, List<Map<String, @Nullable Object>>> index,
      String column,
      Field by,
      Field into,
      Missing missing)
      implements Step.Action {
    @Override
    public boolean apply(Map<String, @Nullable Object> payload, Instant ingestedAt) {
      var key = by.get(payload);
      var text = Trees.text(key);
      var rows = text == null ? null : index.get(text);
      if (rows == null && missing != Missing.DEAD_LETTER) {
        return missing == Missing.KEEP;
      }
      if (rows == null || rows.size() > 1) {
        throw new Rejection(
            "lookup_failed",
            by.toString(),
            "%s is %s, which has to match one row of %s, but matches %s."
                .formatted(
                    by,
                    Expression.ABSENT.equals(key) ? "absent" : Excerpts.describe(key),
                    table,
                    rows == null ? "none" : "several"));
      }
      // Without the key, which a later step may mask in the record's own field.
      var row = new LinkedHashMap<String, @Nullable Object>();
      rows.getFirst().forEach((name, value) -> row.put(name, Trees.copy(value)));
      row.remove(column);
      into.put(payload, row);
      return true;
    }
  }
}
