package weir.ingestion;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.fault.Outage;
import weir.http.Reply;
import weir.http.Request;
import weir.record.Counts;
import weir.record.Digests;
import weir.record.Incoming;
import weir.record.Names;
import weir.settlement.Settlement;
import weir.settlement.Watermark;
import weir.value.Json;

/// Tells a sender what became of its records, once they have settled.
public final class Outcomes {
  private static final Duration MAX_WAIT = Duration.ofSeconds(30);

  private final Settlement settlement;
  private final Catalog catalog;

  public Outcomes(Settlement settlement, Catalog catalog) {
    this.settlement = settlement;
    this.catalog = catalog;
  }

  /// The reply to `?wait=true`.
  Reply awaited(Receipt receipt, boolean minimal) throws InterruptedException {
    var json = receipt.toJson(minimal);
    try {
      if (settlement.await(receipt.position(), MAX_WAIT)) {
        json.put("deadLettered", deadLettered(receipt));
        return Reply.json(200, json);
      }
    } catch (Outage _) {
      // The records are on the log. An error would have the sender send them again.
    }
    return Reply.json(202, json);
  }

  private long deadLettered(Receipt receipt) {
    var deadLetters = catalog.deadLetters();
    var sources =
        deadLetters.sourcesWithAny(receipt.items().stream().map(Incoming::source).collect(toSet()));
    var ids = new ArrayList<String>();
    for (int i = 0; i < receipt.items().size(); i++) {
      var source = receipt.items().get(i).source();
      if (sources.contains(source)) {
        ids.add(DeadLetter.idOfRecord(source, receipt.recordIds().get(i), Digests.NONE));
      }
    }
    return deadLetters.unresolved(ids).size();
  }

  /// The reply to `GET /api/ingestion/settled`.
  Reply settled(Request request) throws InterruptedException {
    var positions = request.parameters("position");
    var batch = request.parameter("batch");
    boolean settled =
        settlement.await(
            positions.isEmpty() ? settlement.logged() : Watermark.parse(positions), MAX_WAIT);
    var json = Json.object("settled", settled);
    if (batch != null) {
      var counts =
          catalog.sources().batch(Names.batch(batch)).entrySet().stream()
              .filter(source -> request.caller().sees(source.getKey()))
              .map(source -> source.getValue().counts())
              .reduce(Counts.NONE, Counts::plus);
      json.putAll(Json.object("batch", batch, "counts", counts.toJson()));
    }
    return Reply.json(settled ? 200 : 202, json);
  }
}
