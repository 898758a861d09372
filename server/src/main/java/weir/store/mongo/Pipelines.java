package weir.store.mongo;

import static weir.store.mongo.Expressions.call;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;
import weir.store.Range;
import weir.where.Values;

/// Selects ranges of the clustered key. MongoDB seeks only for a single range, so several are
/// joined by `$unionWith`, which still takes one round trip.
final class Pipelines {
  /// How many to join in one request. Some builds of MongoDB take at most 200 stages.
  static final int BRANCHES = 180;

  private Pipelines() {}

  static List<Bson> union(List<List<Bson>> branches) {
    var stages = new ArrayList<>(branches.getFirst());
    branches.stream()
        .skip(1)
        .forEach(branch -> stages.add(Aggregates.unionWith(Layout.RECORDS, branch)));
    return stages;
  }

  /// Fewer ranges go into a request if each repeats a long condition, to stay under 16 MiB.
  static int branches(List<Range> ranges) {
    var where = ranges.isEmpty() ? null : ranges.getFirst().filter().where();
    return where == null
        ? BRANCHES
        : Math.clamp((2 << 20) / Expressions.test(where).toJson().length(), 1, BRANCHES);
  }

  static List<Bson> matchAll(List<Range> ranges) {
    return union(ranges.stream().map(range -> List.of(match(range))).toList());
  }

  static Bson match(Range range) {
    var tests = new ArrayList<>(List.of(keys(range)));
    var filter = range.filter();
    if (filter.batch() != null) {
      tests.add(Filters.eq("batch", filter.batch()));
    }
    if (filter.where() != null) {
      tests.add(Filters.expr(Expressions.test(filter.where())));
    }
    var during = filter.during();
    if (during != null) {
      // Null, for no time, is less than any number.
      var within =
          call(
              "$and",
              call("$gte", "$$time", during.fromMillis()),
              call("$lt", "$$time", during.toMillis()));
      tests.add(Filters.expr(Expressions.let("time", Expressions.time(during.field()), within)));
    }
    return Aggregates.match(Filters.and(tests));
  }

  /// The range, its filter aside.
  static Bson keys(Range range) {
    // Scanning a clustered collection backwards, MongoDB 8.0 returns the record at a `$lt` bound.
    var end = Documents.id(range.source(), range.end());
    var keys =
        new Document(
            "_id",
            new Document("$gte", Documents.id(range.source(), range.start()))
                .append("$lte", end)
                .append("$ne", end));
    return range.term() == null ? keys : keys.append("terms", range.term().value());
  }

  /// Takes the ids of one source. The bounds keep `$in` from reading the whole collection.
  static Bson ids(List<String> ids) {
    var sorted = ids.stream().sorted(Values::compareText).toList();
    return new Document(
        "_id",
        new Document("$gte", sorted.getFirst())
            .append("$lte", sorted.getLast())
            .append("$in", sorted));
  }
}
