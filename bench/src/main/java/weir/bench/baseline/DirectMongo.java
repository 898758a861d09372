package weir.bench.baseline;

import static com.mongodb.client.model.Accumulators.avg;
import static com.mongodb.client.model.Accumulators.sum;
import static com.mongodb.client.model.Aggregates.group;
import static com.mongodb.client.model.Aggregates.match;
import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Sorts.ascending;

import com.google.common.collect.Iterables;
import com.mongodb.client.MongoCollection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/// Hand-written queries on Weir's collection, which use its clustered key and decode nothing more
/// than they must.
public record DirectMongo(MongoCollection<RawBsonDocument> records) implements DirectStore {
  @Override
  public Map<String, Total> aggregate(String source) {
    var bySite = group("$payload.site", sum("count", 1), avg("temp", "$payload.temp"));
    var totals = new HashMap<String, Total>();
    for (var row : records.aggregate(List.of(match(allOf(source)), bySite))) {
      totals.put(
          row.getString("_id").getValue(),
          new Total(row.getNumber("count").longValue(), row.getNumber("temp").doubleValue()));
    }
    return totals;
  }

  @Override
  public long scan(String source) {
    return Iterables.size(records.find(allOf(source)).sort(ascending("_id")));
  }

  // A key starts with its source and a slash, and "0" is the character after that.
  private static Bson allOf(String source) {
    return and(gte("_id", source + "/"), lt("_id", source + "0"));
  }
}
