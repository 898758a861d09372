package weir.store.mongo;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.time.Duration;
import weir.fault.BadSetup;
import weir.store.TableStore;

/// The record store that several nodes share.
public final class MongoRecordStore extends TableStore {
  private static final int UNAUTHORIZED = 13;

  private final MongoClient client;
  private final MongoTable table;
  private final String identity;

  private MongoRecordStore(
      MongoClient client, MongoTable table, String identity, Duration timeout) {
    super(table, timeout);
    this.client = client;
    this.table = table;
    this.identity = identity;
  }

  /// Uses the database that the URI names, or `PipelineDb`, and lays it out if it is new.
  ///
  /// @throws weir.fault.Outage while MongoDB is away
  /// @throws BadSetup if the URI, the credentials or what the database holds will not do
  public static MongoRecordStore connect(String uri) {
    return connect(uri, QUERY_TIMEOUT);
  }

  public static MongoRecordStore connect(String uri, Duration queryTimeout) {
    MongoClient client = null;
    try {
      var address = parse(uri);
      client = MongoClients.create(settings(address, queryTimeout));
      var database = client.getDatabase(requireNonNullElse(address.getDatabase(), "PipelineDb"));
      var store =
          new MongoRecordStore(
              client, new MongoTable(database), Layout.prepare(database), queryTimeout);
      client = null;
      return store;
    } catch (MongoSecurityException _) {
      throw new BadSetup(
          "MongoDB refused the user name or password. Check them, and authSource, in the URI.");
    } catch (MongoException e) {
      if (e.getCode() == UNAUTHORIZED) {
        throw new BadSetup(
            "MongoDB refused access. Put a user with the role readWrite on the database in the URI.");
      }
      throw Failures.outage(e);
    } finally {
      if (client != null) {
        client.close();
      }
    }
  }

  @Override
  public String identity() {
    return identity;
  }

  @Override
  public void check() {
    table.indexState();
  }

  @Override
  public void close() {
    client.close();
  }

  private static ConnectionString parse(String uri) {
    try {
      return new ConnectionString(uri);
    } catch (IllegalArgumentException _) {
      // The driver's message can quote part of a password.
      throw new BadSetup(
          "The MongoDB URI is not valid. Write mongodb://USER:PASSWORD@HOST:PORT/DATABASE, and"
              + " percent-encode any : / ? @ or % in the password.");
    }
  }

  /// The URI may change the timeouts, but not what the promises rest on.
  private static MongoClientSettings settings(ConnectionString address, Duration queryTimeout) {
    long patience = Math.max(queryTimeout.toSeconds(), QUERY_TIMEOUT.toSeconds()) + 30;
    return MongoClientSettings.builder()
        .applicationName("weir")
        .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(5, SECONDS))
        .applyToSocketSettings(
            socket -> socket.connectTimeout(5, SECONDS).readTimeout(patience, SECONDS))
        .applyConnectionString(address)
        .writeConcern(WriteConcern.MAJORITY.withJournal(true).withWTimeout(30, SECONDS))
        .readPreference(ReadPreference.primary())
        .build();
  }
}
