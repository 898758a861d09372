package weir.deadletter;

import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import weir.access.Scope;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterJson;
import weir.catalog.DeadLetterQueries;
import weir.catalog.DeadLetterQueries.Place;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.value.Json;

/// The routes that show dead letters.
public final class BrowseRoutes {
  private static final Pattern CURSOR = Pattern.compile("(-?\\d{1,18})_(\\d{1,18})_([0-9a-f]+)");

  private final DeadLetterQueries queries;
  private final InstantSource clock;

  public BrowseRoutes(Catalog catalog, InstantSource clock) {
    this.queries = catalog.deadLetterQueries();
    this.clock = clock;
  }

  public List<Route> routes() {
    return List.of(
        Route.get(
                "/api/dead-letters",
                "Lists dead letters with their originals, newest ingested first.")
            .needs(Scope.RAW)
            .parameters(Selections.FILTERS)
            .parameter("state", "open, replaying, resolved or discarded. Default: any.")
            .parameter("limit", "At most 1,000. Default: 50.")
            .parameter("cursor", "The nextCursor of the page before.")
            .replies(200, "{deadLetters, nextCursor}")
            .handle(this::list),
        Route.get(
                "/api/dead-letters/groups",
                "Counts the open dead letters by cause, the largest group first.")
            .needs(Scope.RAW)
            .parameters(Selections.FILTERS)
            .replies(
                200, "{groups: [{source, stage, code, field, count, firstFailedAt, lastFailedAt}]}")
            .handle(this::groups),
        Route.get("/api/dead-letters/{id}", "Shows one dead letter.")
            .replies(200, "The dead letter, with its original.")
            .needs(Scope.RAW)
            .handle(this::show));
  }

  private Reply list(Request request) {
    var selection =
        Selections.inQuery(request, clock.instant())
            .state(request.choice("state", DeadLetter.State.class).orElse(null));
    var cursor = request.parameter("cursor");
    var page =
        queries.page(
            selection, cursor == null ? null : place(cursor), request.count("limit", 50, 1000));
    request.reserve(
        page.letters().stream()
            .map(letter -> letter.original().value())
            .mapToLong(value -> value == null ? 0 : 4L * value.length())
            .sum());
    var next = page.next();
    return Reply.json(
        Json.object(
            "deadLetters",
            page.letters().stream().map(DeadLetterJson::of).toList(),
            "nextCursor",
            next == null ? null : next.ingestedAt() + "_" + next.offset() + "_" + next.id()));
  }

  private static Place place(String cursor) {
    var parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw Problem.badParameter("cursor", "Give cursor exactly as nextCursor had it.");
    }
    return new Place(
        Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), parts.group(3));
  }

  private Reply groups(Request request) {
    var groups =
        queries.groups(Selections.inQuery(request, clock.instant())).stream()
            .map(group ->
                Json.object(
                    "source",
                    group.source(),
                    "stage",
                    group.stage(),
                    "code",
                    group.code(),
                    "field",
                    group.field(),
                    "count",
                    group.count(),
                    "firstFailedAt",
                    group.firstFailedAt(),
                    "lastFailedAt",
                    group.lastFailedAt()))
            .toList();
    return Reply.json(Map.of("groups", groups));
  }

  private Reply show(Request request) {
    var selection =
        Selections.inQuery(request, clock.instant()).ids(List.of(request.pathParameter("id")));
    return queries.page(selection, null, 1).letters().stream()
        .findFirst()
        .map(letter -> Reply.json(DeadLetterJson.of(letter)))
        .orElseThrow(() -> Problem.notFound("There is no dead letter with this id."));
  }
}
