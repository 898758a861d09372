package weir.query;

import com.google.common.collect.Lists;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.store.Aggregation;
import weir.store.Interval;
import weir.store.Metric;
import weir.store.RecordStore;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// Metrics by time and group, as flat rows.
record Aggregates(
    RecordStore store, Views views, Answers answers, Lanes lanes, InstantSource clock) {
  private static final DateTimeFormatter WITH_OFFSET =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX", Locale.ROOT);

  Route route() {
    return Route.get("/api/query/aggregate", "Computes metrics by time and group.")
        .needs(Scope.READ)
        .parameters(Question.PARAMETERS)
        .parameter(
            "metric",
            "count (the default), or count, sum, avg, min, max, first or last of a field, as in avg:celsius. May repeat.")
        .parameter("groupBy", "A payload field. May repeat.")
        .parameter("interval", "The length of a bucket: a number and s, m, h, d, w, mo or y.")
        .parameter(
            "tz", "The zone whose clock cuts the buckets, such as Europe/Madrid. Default: UTC.")
        .replies(
            200,
            "The rows in order of time and group, their columns, and how many values were skipped for their type.")
        .handle(this::aggregate);
  }

  private Reply aggregate(Request request) throws InterruptedException {
    var metrics = request.parameters("metric").stream().map(Metric::parse).distinct().toList();
    var zone = zone(request.parameter("tz"));
    var interval = request.parameter("interval");
    var aggregation =
        new Aggregation(
            metrics.isEmpty() ? List.of(Metric.COUNT) : metrics,
            request.parameters("groupBy").stream().map(FieldPath::parse).distinct().toList(),
            interval == null ? null : Interval.parse(interval, zone));
    var columns = columns(aggregation);
    var question = Question.of(request, views, clock.instant());
    return answers.to(
        request,
        question,
        Arrays.asList(
            "aggregate",
            request.parameters("metric"),
            request.parameters("groupBy"),
            interval,
            zone.getId()),
        lanes.scans(),
        () -> write(store.aggregate(question.selection(), aggregation), columns, zone));
  }

  private static ZoneId zone(@Nullable String text) {
    try {
      // A + that was not escaped in the URL arrives as a space.
      return text == null ? ZoneOffset.UTC : ZoneId.of(text.replace(' ', '+'));
    } catch (DateTimeException _) {
      throw Problem.badParameter(
          "tz", "tz is a zone such as Europe/Madrid, or an offset such as +02:00.");
    }
  }

  private static List<String> columns(Aggregation aggregation) {
    var time = aggregation.interval() == null ? List.<String>of() : List.of("time");
    var metrics = aggregation.metrics().stream().map(Metric::label).toList();
    if (metrics.stream().distinct().count() < metrics.size()) {
      throw Problem.badParameter(
          "metric", "Two of these metrics would have one name. Ask for them separately.");
    }
    var groups =
        Headings.of(aggregation.groupBy(), Stream.concat(time.stream(), metrics.stream()).toList());
    return Stream.of(time, groups, metrics).flatMap(List::stream).toList();
  }

  private static Bytes write(Aggregation.Result result, List<String> columns, ZoneId zone) {
    var rows = Lists.transform(result.rows(), row -> flatten(row, columns, zone));
    return Json.write(Json.object("rows", rows, "skipped", result.skipped(), "columns", columns));
  }

  private static Map<String, @Nullable Object> flatten(
      Aggregation.Row row, List<String> columns, ZoneId zone) {
    var cells = new ArrayList<@Nullable Object>();
    Instant time = row.time();
    if (time != null) {
      cells.add(WITH_OFFSET.format(time.atZone(zone)));
    }
    cells.addAll(row.group());
    cells.addAll(row.values());
    var flat = Json.object();
    for (int i = 0; i < columns.size(); i++) {
      flat.put(columns.get(i), cells.get(i));
    }
    return flat;
  }
}
