package weir.bench.rig;

import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import org.bson.RawBsonDocument;

/// One MongoDB database.
public final class Mongo implements AutoCloseable {
  public static final String WEIR_COLLECTION = "ProcessedData";

  private final MongoClient client;
  private final String uri;

  public Mongo(String uri) {
    this.client = MongoClients.create(uri);
    this.uri = uri;
  }

  public String uri() {
    return uri;
  }

  public String database() {
    return requireNonNull(new ConnectionString(uri).getDatabase());
  }

  public MongoCollection<RawBsonDocument> collection(String name) {
    return client.getDatabase(database()).getCollection(name, RawBsonDocument.class);
  }

  @Override
  public void close() {
    client.close();
  }
}
