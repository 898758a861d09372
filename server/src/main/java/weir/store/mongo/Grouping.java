package weir.store.mongo;

import static java.util.Objects.requireNonNull;
import static weir.store.mongo.Expressions.call;
import static weir.store.mongo.Expressions.cond;
import static weir.store.mongo.Expressions.hasType;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import weir.store.Aggregation;
import weir.store.Metric;
import weir.store.RecordKey;
import weir.store.Tally;
import weir.store.Totals;
import weir.value.Json;
import weir.value.Numbers;
import weir.where.FieldPath;

/// Has the server total an aggregate, and folds its subtotals into rows.
///
/// The server also groups by the type of each field. Every subtotal is then over one kind of
/// number, which the server adds and compares just as Weir does.
final class Grouping {
  private static final Set<String> NUMBERS = Set.of("int", "long", "double", "decimal");

  private final Totals totals;
  private final Aggregation aggregation;
  private final List<FieldPath> fields;
  private final @Nullable FieldPath clock;

  Grouping(Totals totals, @Nullable FieldPath clock) {
    this.totals = totals;
    this.aggregation = totals.aggregation();
    this.fields = aggregation.fields();
    this.clock = clock;
  }

  List<Bson> stages() {
    var key = new Document("slot", slot());
    for (int i = 0; i < aggregation.groupBy().size(); i++) {
      var value = Expressions.field(aggregation.groupBy().get(i));
      var isNested = call("$in", call("$type", value), List.of("array", "object"));
      key.append("group" + i, cond(isNested, List.of(), value));
      key.append("groupType" + i, call("$type", value));
    }
    var group = new Document("_id", key).append("records", new Document("$sum", 1));
    for (int i = 0; i < fields.size(); i++) {
      key.append("type" + i, call("$type", Expressions.field(fields.get(i))));
    }
    for (var metric : aggregation.metrics()) {
      if (metric.field() != null) {
        accumulate(group, metric, fields.indexOf(metric.field()));
      }
    }
    var grouping = new Document("$group", group);
    var time = clock == null ? call("$toLong", "$ingestedAt") : Expressions.time(clock);
    return aggregation.needsTime()
        ? List.of(new Document("$set", new Document("time", time)), grouping)
        : List.of(grouping);
  }

  void add(RawBsonDocument document) {
    var json =
        Json.generate(out -> {
          try (var in = document.asBsonReader()) {
            in.readBsonType();
            JsonBson.toJson(in, out);
          }
        });
    var subtotal = (Map<?, ?>) requireNonNull(Json.read(json));
    var key = (Map<?, ?>) requireNonNull(subtotal.get("_id"));
    long records = (Long) requireNonNull(subtotal.get("records"));
    var group = new ArrayList<@Nullable Object>();
    for (int i = 0; i < aggregation.groupBy().size(); i++) {
      group.add(key.get("group" + i));
    }
    var tallies = totals.add(records, (Long) key.get("slot"), group);
    for (int i = 0; i < tallies.size(); i++) {
      var type = String.valueOf(key.get("type" + i));
      if (!type.equals("missing") && !type.equals("null")) {
        tallies.get(i).count(records, NUMBERS.contains(type));
        fold(subtotal, i, type, tallies.get(i));
      }
    }
  }

  /// A time in the same bucket as the record's, shared by as many records as is safe.
  private Object slot() {
    var interval = aggregation.interval();
    if (interval == null) {
      return clock == null ? Expressions.literal(0) : cond(call("$isNumber", "$time"), 0, null);
    }
    Object grain =
        interval.zone().getRules().isFixedOffset()
            ? interval.grainMillis()
            : cond(
                call("$lt", "$time", interval.regularSince().toEpochMilli()),
                1000,
                interval.grainMillis());
    // The remainder of a time before 1970 is negative, so it is taken twice.
    var excess = call("$mod", call("$add", call("$mod", "$time", grain), grain), grain);
    return call("$subtract", "$time", excess);
  }

  private void accumulate(Document group, Metric metric, int field) {
    var value = Expressions.field(fields.get(field));
    var number = cond(call("$isNumber", value), value, null);
    var sighting =
        new Document("time", "$time")
            .append("id", "$recordId")
            .append("source", "$source")
            .append("value", value);
    switch (metric.kind()) {
      case COUNT -> {}
      case SUM, AVG -> {
        // A sum of longs would overflow into a double.
        var widened = cond(hasType(value, "long"), call("$toDecimal", value), value);
        group.append("sum" + field, new Document("$sum", widened));
      }
      case MIN -> group.append("min" + field, new Document("$min", number));
      case MAX -> group.append("max" + field, new Document("$max", number));
      case FIRST -> group.append("first" + field, new Document("$min", sighting));
      case LAST -> group.append("last" + field, new Document("$max", sighting));
    }
  }

  private static void fold(Map<?, ?> subtotal, int field, String type, Tally tally) {
    var sum = subtotal.get("sum" + field);
    if (sum instanceof Number number) {
      tally.add(type.equals("double") ? (Number) number.doubleValue() : Numbers.decimal(number));
    } else if (sum != null) {
      tally.add(Double.POSITIVE_INFINITY);
    }
    for (var name : List.of("min", "max")) {
      if (subtotal.get(name + field) instanceof Number number) {
        tally.bound(number);
      }
    }
    for (var name : List.of("first", "last")) {
      if (subtotal.get(name + field) instanceof Map<?, ?> seen) {
        var time = Instant.ofEpochMilli((Long) requireNonNull(seen.get("time")));
        tally.sight(
            new RecordKey(time, String.valueOf(seen.get("id")), String.valueOf(seen.get("source"))),
            requireNonNull(seen.get("value")));
      }
    }
  }
}
