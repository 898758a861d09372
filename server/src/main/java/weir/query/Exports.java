package weir.query;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.RecordJson;
import weir.record.StoredRecord;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// Streams all the records that match.
record Exports(RecordStore store, Views views, Lane lane, InstantSource clock) {
  /// One item of a list whose commas do not count between backticks.
  private static final Pattern LISTED_FIELD = Pattern.compile("(?:[^,`]++|`[^`]*+`?)++");

  private enum Format {
    NDJSON,
    CSV
  }

  Route route() {
    return Route.get("/api/query/export", "Streams all the records that match.")
        .needs(Scope.READ)
        .parameters(Question.PARAMETERS)
        .parameter("format", "ndjson (the default) or csv.")
        .parameter("fields", "Only these payload fields, with commas between. May repeat.")
        .parameter(
            "order", "asc or desc, by ingestedAt. Default: source by source, each oldest first.")
        .parameter("limit", "At most this many records. Default: all.")
        .parameter("escape", "false leaves CSV text as it is, even if a spreadsheet would run it.")
        .parameter("bom", "true starts CSV with the byte order mark by which Excel knows UTF-8.")
        .replies(200, "The records. After a failure the connection is broken, never ended cleanly.")
        .handle(this::export);
  }

  private Reply export(Request request) {
    var format = request.choice("format", Format.class).orElse(Format.NDJSON);
    var fields = fields(request);
    var style = new CsvExport.Style(request.flag("escape", true), request.flag("bom", false));
    var records = records(request, Question.of(request, views, clock.instant()).selection());
    var reply =
        Reply.stream(
            format == Format.CSV ? "text/csv; charset=utf-8" : "application/x-ndjson",
            out -> {
              try (var _ = lane.enter()) {
                switch (format) {
                  case NDJSON -> writeLines(records, fields, out);
                  case CSV -> CsvExport.write(records, fields, style, out);
                }
              }
            });
    return Answers.withCacheStatus(reply, "fwd=bypass")
        .with(
            "Content-Disposition",
            "attachment; filename=records." + (format == Format.CSV ? "csv" : "ndjson"));
  }

  private static List<FieldPath> fields(Request request) {
    return request.parameters("fields").stream()
        .flatMap(list -> LISTED_FIELD.matcher(list).results().map(MatchResult::group))
        .map(String::strip)
        .map(FieldPath::parse)
        .distinct()
        .toList();
  }

  private Iterable<StoredRecord> records(Request request, Selection selection) {
    var direction = request.choice("order", Direction.class).orElse(null);
    int limit = request.count("limit", Integer.MAX_VALUE, Integer.MAX_VALUE);
    var all = inOrder(selection, direction, limit);
    return request.parameter("limit") == null ? all : Iterables.limit(all, limit);
  }

  private Iterable<StoredRecord> inOrder(
      Selection selection, @Nullable Direction direction, int limit) {
    if (direction == null || (direction == Direction.ASC && selection.sources().size() == 1)) {
      return store.scan(selection);
    }
    Iterable<List<StoredRecord>> pages =
        () -> new PageWalk(store, selection, direction.order(), limit);
    return Iterables.concat(pages);
  }

  private static void writeLines(
      Iterable<StoredRecord> records, List<FieldPath> fields, OutputStream out) throws IOException {
    var json = new RecordJson();
    for (var record : records) {
      var line =
          json.write(record, fields.isEmpty() ? record.payload() : only(fields, record.payload()));
      out.write(line.array(), line.offset(), line.length());
      out.write('\n');
    }
  }

  private static Bytes only(List<FieldPath> fields, Bytes payload) {
    var whole = Json.read(payload);
    var kept = Json.object();
    for (var field : fields) {
      var value = field.in(whole);
      if (!FieldPath.ABSENT.equals(value)) {
        parentOf(field, kept).put(field.steps().getLast(), value);
      }
    }
    return Json.write(kept);
  }

  @SuppressWarnings("unchecked") // The field was found, so each step on the way holds an object.
  private static Map<String, @Nullable Object> parentOf(
      FieldPath field, Map<String, @Nullable Object> root) {
    var parent = root;
    for (var step : field.steps().subList(0, field.steps().size() - 1)) {
      parent =
          (Map<String, @Nullable Object>)
              Objects.requireNonNull(parent.computeIfAbsent(step, _ -> Json.object()));
    }
    return parent;
  }
}
