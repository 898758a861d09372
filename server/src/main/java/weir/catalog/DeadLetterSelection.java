package weir.catalog;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.record.Names;
import weir.record.Printable;
import weir.record.SourcePattern;

/// Which dead letters to look at or change. It starts as all of them, and each call narrows it. A
/// null narrows nothing.
public final class DeadLetterSelection {
  private final List<String> conditions;
  private final List<Object> values;

  public DeadLetterSelection() {
    this(List.of("1 = 1"), List.of());
  }

  private DeadLetterSelection(List<String> conditions, List<Object> values) {
    this.conditions = conditions;
    this.values = values;
  }

  /// Those of the matching sources. `*` alone means the messages that have no source.
  public DeadLetterSelection source(@Nullable SourcePattern pattern) {
    if (pattern == null || pattern.isExact() || pattern.text().equals(Names.NO_SOURCE)) {
      return equal("source", pattern == null ? null : pattern.text());
    }
    var like = pattern.text().replaceAll("[/%_]", "/$0").replace('*', '%');
    return and("source like ? escape '/' and source <> ?", like, Names.NO_SOURCE);
  }

  public DeadLetterSelection ids(List<String> ids) {
    return and(
        "id in (" + String.join(",", Collections.nCopies(ids.size() + 1, "?")) + ")",
        Stream.concat(Stream.of(""), ids.stream().map(DeadLetterSelection::asStored)).toArray());
  }

  public DeadLetterSelection code(@Nullable String code) {
    return equal("code", code);
  }

  public DeadLetterSelection field(@Nullable String field) {
    return equal("field", field);
  }

  public DeadLetterSelection stage(@Nullable String stage) {
    return equal("stage", stage);
  }

  public DeadLetterSelection delivery(@Nullable String delivery) {
    return equal("delivery", delivery);
  }

  public DeadLetterSelection batch(@Nullable String batch) {
    return equal("batch", batch);
  }

  public DeadLetterSelection replay(String replayId) {
    return equal("replay_id", replayId);
  }

  // Spelled out, so that the partial indexes on a state can serve.
  public DeadLetterSelection state(DeadLetter.@Nullable State state) {
    return state == null ? this : and("state = '" + state + "'");
  }

  /// Those ingested from `start` up to `end`.
  public DeadLetterSelection between(@Nullable Instant start, @Nullable Instant end) {
    var narrowed = start == null ? this : and("ingested_at >= ?", start.toEpochMilli());
    return end == null ? narrowed : narrowed.and("ingested_at < ?", end.toEpochMilli());
  }

  DeadLetterSelection and(String condition, Object... more) {
    return new DeadLetterSelection(
        Stream.concat(conditions.stream(), Stream.of(condition)).toList(),
        Stream.concat(values.stream(), Stream.of(more)).toList());
  }

  private DeadLetterSelection equal(String column, @Nullable String value) {
    return value == null ? this : and(column + " = ?", asStored(value));
  }

  private static String asStored(String text) {
    return Printable.of(text, Integer.MAX_VALUE);
  }

  /// `select COLUMNS from` the selected rows, followed by `rest`.
  Query select(Handle sql, String columns, String rest) {
    return sql.select(
        "select "
            + columns
            + " from dead_letters where "
            + String.join(" and ", conditions)
            + " "
            + rest,
        values.toArray());
  }
}
