package weir.deadletter;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterSelection;
import weir.fault.Problem;
import weir.http.Request;
import weir.http.Route;
import weir.http.TimeParameter;
import weir.record.SourcePattern;
import weir.settings.Setting;

/// Reads which dead letters a request means, from its query or from its body.
final class Selections {
  private static final int MAX_IDS = 10_000;

  static final List<Route.Parameter> FILTERS =
      List.of(
          new Route.Parameter(
              "source", "A name or pattern. * alone means the messages that have no source."),
          new Route.Parameter("code", "Only those with this code."),
          new Route.Parameter("field", "Only those that failed at this field."),
          new Route.Parameter("stage", "processing or delivery."),
          new Route.Parameter("delivery", "Only those of this delivery."),
          new Route.Parameter("batch", "Only those of this batch."),
          new Route.Parameter("from", "Only those ingested at or after this time."),
          new Route.Parameter("to", "Only those ingested before this time."));

  private Selections() {}

  /// What the query selects, of what the caller may see.
  static DeadLetterSelection inQuery(Request request, Instant now) {
    var source = request.parameter("source");
    if (source != null && SourcePattern.parse(source).isExact()) {
      request.caller().requireSource(source);
    }
    return filtered(request::parameter, now)
        .source(request.caller().seesAll() ? null : request.caller().sources());
  }

  /// What a JSON body selects. It must select something, or say `all: true`.
  static DeadLetterSelection inBody(Setting body, Instant now) {
    var selection = filtered(name -> body.get(name).text().orElse(null), now);
    var ids = body.get("ids");
    if (ids.isPresent()) {
      var listed = ids.items().stream().flatMap(id -> id.text().stream()).toList();
      if (listed.size() > MAX_IDS) {
        ids.mistake("Give at most " + MAX_IDS + " ids, or select by source and code.");
      }
      selection = selection.ids(listed);
    }
    boolean all = body.get("all").bool().orElse(false);
    if (!all
        && !ids.isPresent()
        && FILTERS.stream().noneMatch(filter -> body.get(filter.name()).isPresent())) {
      body.get("all")
          .mistake(
              "Select by ids, source, code, field, stage, delivery, batch, from or to; or say all: true.");
    }
    return selection;
  }

  private static DeadLetterSelection filtered(
      Function<String, @Nullable String> given, Instant now) {
    var source = given.apply("source");
    var stage = given.apply("stage");
    var from = given.apply("from");
    var to = given.apply("to");
    if (stage != null
        && !stage.equals(DeadLetter.PROCESSING)
        && !stage.equals(DeadLetter.DELIVERY)) {
      throw Problem.badParameter("stage", "stage is processing or delivery.");
    }
    return new DeadLetterSelection()
        .source(source == null ? null : SourcePattern.parse(source))
        .code(given.apply("code"))
        .field(given.apply("field"))
        .stage(stage)
        .delivery(given.apply("delivery"))
        .batch(given.apply("batch"))
        .between(
            from == null ? null : TimeParameter.parse("from", from, now),
            to == null ? null : TimeParameter.parse("to", to, now));
  }
}
