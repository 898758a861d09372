package weir.store.mongo;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.ClusteredIndexOptions;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOptions;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.bson.Document;
import org.bson.conversions.Bson;
import weir.fault.BadSetup;

/// Lays out a new database, and refuses one that this Weir cannot use. Nodes may do so at once.
final class Layout {
  static final String RECORDS = "ProcessedData";
  static final String ABOUT = "WeirStore";
  static final Bson ABOUT_ID = Filters.eq("_id", "about");

  private static final int FORMAT = 1;
  private static final int NAMESPACE_EXISTS = 48;
  private static final int OLDEST_SERVER = 8;
  private static final String FOREIGN_IDS = "foreign_ids";

  /// Options with which a collection would refuse, lose or misorder records.
  private static final Set<String> HARMFUL = Set.of("validator", "collation", "expireAfterSeconds");

  private Layout() {}

  /// Returns the store's identity.
  static String prepare(MongoDatabase database) {
    var build = database.runCommand(new Document("buildInfo", 1));
    if (build.getList("versionArray", Integer.class).getFirst() < OLDEST_SERVER) {
      throw new BadSetup(
          "Weir needs MongoDB %d or later, and this is %s."
              .formatted(OLDEST_SERVER, build.get("version")));
    }
    var about = database.getCollection(ABOUT).find(ABOUT_ID).first();
    if (about != null && about.getInteger("format") > FORMAT) {
      throw new BadSetup(
          "The MongoDB database %s has format %d, and this Weir reads up to %d. Use a newer Weir."
              .formatted(database.getName(), about.getInteger("format"), FORMAT));
    }
    prepareRecords(database, about == null);
    if (about != null) {
      return about.getString("identity");
    }
    var stamp =
        new Document("format", FORMAT)
            .append("identity", UUID.randomUUID().toString())
            .append("indexes", "");
    database
        .getCollection(ABOUT)
        .updateOne(ABOUT_ID, new Document("$setOnInsert", stamp), new UpdateOptions().upsert(true));
    return prepare(database);
  }

  private static void prepareRecords(MongoDatabase database, boolean isNew) {
    var records = database.getCollection(RECORDS);
    var found = database.listCollections().filter(Filters.eq("name", RECORDS)).first();
    if (found == null) {
      create(database);
    } else {
      var options = found.get("options", new Document());
      if (!options.containsKey("clusteredIndex") || !"collection".equals(found.get("type"))) {
        throw unusable(database, "is not clustered by _id");
      }
      for (var option : HARMFUL) {
        if (options.containsKey(option)) {
          throw unusable(database, "has the option " + option);
        }
      }
      // Another node writes records only after its stamp, so look for the stamp again.
      if (isNew
          && records.find().first() != null
          && database.getCollection(ABOUT).countDocuments(ABOUT_ID) == 0) {
        throw unusable(database, "holds another program's documents");
      }
    }
    boolean complete = !isNew && found != null;
    for (var index : records.listIndexes()) {
      var name = index.getString("name");
      boolean ours = index.containsKey("clustered") || name.equals(FOREIGN_IDS);
      if (!ours && (index.getBoolean("unique", false) || index.containsKey("expireAfterSeconds"))) {
        throw unusable(database, "has the unique or expiring index " + name);
      }
    }
    if (!complete) {
      records.createIndexes(indexes());
    }
  }

  private static List<IndexModel> indexes() {
    return List.of(
        new IndexModel(
            Indexes.ascending("idKind", "recordId", "source"),
            new IndexOptions()
                .name(FOREIGN_IDS)
                .unique(true)
                .partialFilterExpression(Filters.gt("idKind", 0))),
        new IndexModel(
            Indexes.ascending("terms", "_id"),
            new IndexOptions().name("terms").partialFilterExpression(Filters.exists("terms"))));
  }

  private static void create(MongoDatabase database) {
    var clustered = new ClusteredIndexOptions(Indexes.ascending("_id"), true);
    try {
      database.createCollection(
          RECORDS, new CreateCollectionOptions().clusteredIndexOptions(clustered));
    } catch (MongoCommandException e) {
      if (e.getErrorCode() != NAMESPACE_EXISTS) {
        throw e;
      }
    }
  }

  private static BadSetup unusable(MongoDatabase database, String reason) {
    return new BadSetup(
        "Weir cannot use the collection %s.%s: it %s. Rename it, or name another database in the URI."
            .formatted(database.getName(), RECORDS, reason));
  }
}
