package weir.query;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetters;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.RecordJson;
import weir.record.StoredRecord;
import weir.store.RecordRef;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.value.Bytes;
import weir.value.Json;

/// One record, by its id.
record RecordLookup(
    RecordStore store, DeadLetters deadLetters, Views views, Answers answers, Lanes lanes) {
  /// Every source could hold a record with another producer's id, so only so many are asked at
  /// once.
  private static final int SOURCES_AT_ONCE = 200;

  /// The first record with the id, and the other sources that have one.
  private record Found(StoredRecord record, List<String> alsoIn) {}

  Route route() {
    return Route.get("/api/query/records/{recordId}", "Gives one stored record.")
        .needs(Scope.READ)
        .parameters(List.of(Question.SOURCE))
        .replies(200, "The record, with its source's description and owner.")
        .handle(this::lookUp);
  }

  private Reply lookUp(Request request) throws InterruptedException {
    var id = request.pathParameter("recordId");
    var wanted = Question.wanted(request);
    var view = views.of(wanted, null);
    Found found;
    try (var _ = lanes.pages().enter()) {
      found = find(id, view.makersOf(id));
      found = found != null ? found : find(id, view.stored());
    }
    if (found == null) {
      throw missing(id, wanted);
    }
    var rules = view.rulesFor(found.record.source());
    var more =
        Json.object(
            "description", rules.description().orElse(null), "owner", rules.owner().orElse(null));
    if (!found.alsoIn.isEmpty()) {
      more.put("alsoIn", found.alsoIn);
    }
    return answers.uncached(joined(new RecordJson().write(found.record), Json.write(more)));
  }

  private @Nullable Found find(String id, List<Selection.Source> sources) {
    Found found = null;
    for (var some : Lists.partition(sources, SOURCES_AT_ONCE)) {
      var refs = some.stream().map(source -> new RecordRef(source.name(), id)).toList();
      var records = store.find(refs);
      for (var ref : refs) {
        var record = records.get(ref);
        if (record != null && found == null) {
          found = new Found(record, new ArrayList<>());
        } else if (record != null && found != null) {
          found.alsoIn.add(ref.source());
        }
      }
    }
    return found;
  }

  private Problem missing(String id, Wanted wanted) {
    return deadLetters
        .ofRecord(id, wanted::includes)
        .filter(letter -> letter.status().state() != DeadLetter.State.RESOLVED)
        .map(letter -> "/api/dead-letters/" + letter.id())
        .map(link ->
            new Problem(
                    404, "dead_lettered", "This record is a dead letter. " + link + " says why.")
                .with("deadLetter", link))
        .orElseGet(() ->
            Problem.notFound(
                "No stored record has this id. It may not have settled yet, or it was filtered or deleted."));
  }

  /// One object with the members of two.
  private static Bytes joined(Bytes first, Bytes second) {
    return Bytes.utf8(first.slice(0, first.length() - 1) + "," + second.slice(1, second.length()));
  }
}
