package weir.query;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.catalog.Sources;
import weir.catalog.Tally;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.Names;
import weir.record.SourcePattern;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.value.Json;

/// What there is to query: sources, their fields, and batches.
record SourceRoutes(Sources sources, RecordStore store, Views views, Answers answers, Lanes lanes) {
  private enum Ranking {
    NAME,
    RECENT
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/query/sources", "Lists the sources, with their counts.")
            .needs(Scope.READ)
            .parameters(List.of(Question.SOURCE))
            .parameter(
                "order", "name (the default), or recent for the latest to get a record first.")
            .parameter("limit", "At most this many. Default: all.")
            .replies(200, "The sources, and the total that match.")
            .handle(this::list),
        Route.get("/api/query/sources/{source}", "Shows a source, with its counts.")
            .needs(Scope.READ)
            .replies(200, "The source.")
            .handle(this::source),
        Route.get(
                "/api/query/sources/{source}/fields", "Describes a source's fields, from a sample.")
            .needs(Scope.READ)
            .replies(200, "Each field's types, null rate and range.")
            .handle(this::fields),
        Route.get("/api/query/batches/{batch}", "Shows a batch, with its counts.")
            .needs(Scope.READ)
            .replies(200, "The counts in all, and for each source.")
            .handle(this::batch));
  }

  private Reply list(Request request) throws InterruptedException {
    var ranking = request.choice("order", Ranking.class).orElse(Ranking.NAME);
    int limit = request.count("limit", Integer.MAX_VALUE, Integer.MAX_VALUE);
    var view = views.of(Question.wanted(request), null);
    try (var _ = lanes.pages().enter()) {
      return answers.uncached(view.listing(ranking == Ranking.RECENT, limit));
    }
  }

  private Reply source(Request request) {
    var view = viewOfNamed(request);
    return answers.uncached(Json.write(view.describe(view.states().getFirst())));
  }

  private Reply fields(Request request) throws InterruptedException {
    var view = viewOfNamed(request);
    var question = new Question(view, Selection.of(view.stored()), List.of(), false);
    return answers.to(
        request,
        question,
        List.<@Nullable Object>of("fields"),
        lanes.scans(),
        () ->
            Json.write(
                FieldSurvey.of(store, question.selection())
                    .toJson(request.pathParameter("source"))));
  }

  /// The name `*` is no pattern here. It stands for the messages that had no source.
  private View viewOfNamed(Request request) {
    var name = request.pathParameter("source");
    boolean unnamed = name.equals(Names.NO_SOURCE);
    request.caller().requireSource(unnamed ? name : Names.source(name));
    var view = views.of(new Wanted(Set.of(new SourcePattern(name)), request.caller()), null);
    view = unnamed ? view.only(name) : view;
    if (view.states().isEmpty()) {
      throw Problem.notFound(
          "No record of the source "
              + name
              + " has settled. /api/query/sources lists those that exist.");
    }
    return view;
  }

  private Reply batch(Request request) {
    var name = Names.batch(request.pathParameter("batch"));
    var visible =
        sources.batch(name).entrySet().stream()
            .filter(source -> request.caller().sees(source.getKey()))
            .toList();
    var total =
        visible.stream()
            .map(Map.Entry::getValue)
            .reduce(Tally::plus)
            .orElseThrow(
                () -> Problem.notFound("No record of the batch " + name + " has settled."));
    var json = named("batch", name, total);
    json.put(
        "sources",
        visible.stream().map(one -> named("source", one.getKey(), one.getValue())).toList());
    return answers.uncached(Json.write(json));
  }

  private static Map<String, @Nullable Object> named(String kind, String name, Tally tally) {
    var json = Json.object(kind, name);
    json.putAll(TallyJson.of(tally));
    return json;
  }
}
