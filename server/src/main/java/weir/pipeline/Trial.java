package weir.pipeline;

import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.record.Counts;
import weir.record.Envelope;
import weir.record.Fate;
import weir.record.Names;
import weir.rules.Cleaning;
import weir.rules.Pipeline;
import weir.settings.Setting;
import weir.value.Bytes;
import weir.value.Json;

/// Runs records through rules that need not have been applied, and shows what would become of each.
final class Trial {
  private static final int MAX_RECORDS = 1000;

  /// What to try.
  ///
  /// @param yaml null for today's rules
  /// @param payloads null for the source's `limit` most recent raw records
  record Order(String source, @Nullable String yaml, @Nullable List<Bytes> payloads, int limit) {
    static Optional<Order> read(Setting body) {
      var yaml = body.get("pipeline").text().orElse(null);
      int limit = body.get("limit").integer(1, MAX_RECORDS).orElse(20);
      var records = body.get("records");
      var payloads =
          records.isPresent()
              ? records.items().stream().map(record -> Json.write(record.value())).toList()
              : null;
      if (payloads != null && payloads.size() > MAX_RECORDS) {
        records.mistake("Try at most " + MAX_RECORDS + " records at a time.");
      }
      return body.get("source")
          .required()
          .text()
          .map(source -> new Order(Names.source(source), yaml, payloads, limit));
    }
  }

  private final RecentRecords recent;
  private final InstantSource clock;

  Trial(RecentRecords recent, InstantSource clock) {
    this.recent = recent;
    this.clock = clock;
  }

  Object run(Pipeline pipeline, Order order) {
    var now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    var records =
        order.payloads == null
            ? recent.of(order.source, order.limit)
            : order.payloads.stream()
                .map(payload -> new Envelope.Valid("", order.source, null, now, payload, false))
                .toList();
    var rules = pipeline.rulesFor(order.source);
    var counts = Counts.NONE;
    var results = new ArrayList<Object>();
    for (var record : records) {
      var cleaning = rules.clean(record.payload(), record.ingestedAt());
      var fate = cleaning instanceof Cleaning.Stopped(var stopped) ? stopped : Fate.STORED;
      var result =
          Json.object(
              "before",
              record.payload(),
              "after",
              cleaning instanceof Cleaning.Kept(var payload) ? payload : null);
      result.putAll(describe(fate));
      results.add(result);
      counts = counts.plus(Counts.of(fate));
    }
    return Json.object("results", results, "counts", counts.toJson());
  }

  private static Map<String, @Nullable Object> describe(Fate fate) {
    return switch (fate) {
      case Fate.Stored _, Fate.Duplicate _ -> Json.object("fate", "stored");
      case Fate.Filtered(var step) -> Json.object("fate", "filtered", "step", step);
      case Fate.DeadLetter(var code, var step, var field, var error) ->
          Json.object(
              "fate", "deadLettered", "code", code, "step", step, "field", field, "error", error);
    };
  }
}
