package weir.store.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static weir.store.Samples.own;
import static weir.store.Samples.read;
import static weir.store.Samples.series;
import static weir.store.Samples.where;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.record.Fate;
import weir.record.SourcePattern;
import weir.store.FieldIndex;
import weir.store.Order;
import weir.store.RecordKey;
import weir.store.RecordRef;
import weir.store.RecordStore;
import weir.store.RecordStoreContract;
import weir.store.Samples;
import weir.testing.Proxy;
import weir.testing.RealServers;
import weir.where.FieldPath;

class MongoRecordStoreTest implements RecordStoreContract {
  private static final Set<FieldIndex> INDEX =
      Set.of(new FieldIndex(SourcePattern.ALL, FieldPath.of("n")));

  private static String sharedUri;
  private static RecordStore store;
  private static MongoClient client;

  private final String uri = RealServers.mongodb();

  @BeforeAll
  static void connect() {
    sharedUri = RealServers.mongodb();
    store = MongoRecordStore.connect(sharedUri);
    client = MongoClients.create(sharedUri);
  }

  @AfterEach
  void drop() {
    database(uri).drop();
  }

  @AfterAll
  static void close() {
    if (client != null) {
      database(sharedUri).drop();
      client.close();
      store.close();
    }
  }

  @Override
  public RecordStore store() {
    return store;
  }

  @Override
  public RecordStore newStore(Duration queryTimeout) {
    return MongoRecordStore.connect(uri, queryTimeout);
  }

  @Test
  void otherProgramsSeeASubdocumentAndDates() {
    var record = own("shape", 0, "{\"t\":{\"c\":1.5}}");
    store.write(List.of(record));

    var document =
        database(sharedUri)
            .getCollection("ProcessedData")
            .find(new Document("payload.t.c", 1.5))
            .first();

    assertThat(document)
        .containsEntry("recordId", record.recordId())
        .containsEntry("source", "shape")
        .containsEntry("ingestedAt", Date.from(record.ingestedAt()))
        .containsEntry("processedAt", Date.from(record.processedAt()))
        .containsEntry("pipelineVersion", 7L);
  }

  @Test
  void aNodeFillsAnIndexThatOnlyAnotherNodeHasDeclared() {
    try (var declaring = MongoRecordStore.connect(uri);
        var unaware = MongoRecordStore.connect(uri)) {
      unaware.write(series("s", "{\"n\":1}"));
      declaring.declareIndexes(1, INDEX);
      unaware.write(series("s", "{\"n\":1}"));

      assertThat(read(declaring, where("s", "n = 1"))).hasSize(2);
      assertThat(unaware.identity()).isEqualTo(declaring.identity()).isNotEqualTo(store.identity());
    }
  }

  @Test
  void pagesLookUpsAndWritesExamineLittleMoreThanTheyReturn() {
    try (var own = MongoRecordStore.connect(uri)) {
      own.declareIndexes(1, INDEX);
      var records =
          IntStream.range(0, 2000)
              .mapToObj(i -> own("s" + i % 2, i, "{\"n\":" + i % 100 + "}"))
              .toList();
      own.write(records);
      var database = database(uri);
      database.runCommand(new Document("profile", 2));

      for (var order : Order.values()) {
        var middle = RecordKey.of(records.get(1000));
        own.page(Samples.all("s0"), order, middle, 5);
        own.page(Samples.all("s0", "s1"), order, middle, 5);
        own.page(where("s0", "n >= 0"), order, middle, 5);
        own.page(where("s0", "n in [2, 4]"), order, middle, 5);
      }
      own.count(where("s0", "n = 2"));
      own.find(
          List.of(
              RecordRef.of(records.get(10)),
              RecordRef.of(records.get(1990)),
              new RecordRef("s0", "x")));
      own.write(series("s0", "{\"n\":1}"));
      Samples.delete(
          own,
          Samples.all("s1").between(Samples.START.plusMillis(500), Samples.START.plusMillis(510)));

      assertThat(database.getCollection("system.profile").find())
          .hasSizeGreaterThan(12)
          .allSatisfy(step ->
              assertThat(step.getInteger("docsExamined", 0))
                  .as("%s", step.get("command"))
                  .isLessThan(50));
    }
  }

  @Test
  void aServerThatRefusesWritesIsAnOutageUntilItIsMended() {
    try (var own = MongoRecordStore.connect(uri)) {
      var batch = series("s", "{\"n\":1}", "{\"n\":\"private\"}");
      var change = new Document("collMod", "ProcessedData");
      database(uri).runCommand(change.append("validator", new Document("payload.n", 1)));
      assertThatThrownBy(() -> own.write(batch))
          .isInstanceOf(Outage.class)
          .hasMessageNotContaining("private")
          .hasNoCause();

      database(uri).runCommand(change.append("validator", new Document()));
      assertThat(own.write(batch)).containsExactly(Fate.STORED, Fate.STORED);
    }
  }

  @Test
  void aServerThatIsAwayIsAnOutageUntilItIsBack() {
    try (var proxy = Proxy.to(uri);
        var own = MongoRecordStore.connect(proxy.url())) {
      var batch = series("s", "{\"n\":1}");
      proxy.cut();
      assertThatThrownBy(() -> own.write(batch)).isInstanceOf(Outage.class);
      assertThatThrownBy(
              () -> MongoRecordStore.connect(proxy.url() + "?serverSelectionTimeoutMS=200"))
          .isInstanceOf(Outage.class);

      proxy.restore();
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreException(Outage.class)
          .untilAsserted(() -> assertThat(own.write(batch)).containsExactly(Fate.STORED));
    }
  }

  @Test
  void refusesWrongCredentialsWithoutShowingThem() {
    for (var user : List.of("nobody:hunter2@", "nobody:hunter2@:/@")) {
      assertThatThrownBy(() -> MongoRecordStore.connect(uri.replace("://", "://" + user)))
          .isInstanceOf(BadSetup.class)
          .hasMessageNotContaining("hunter2")
          .hasNoCause();
    }
  }

  @Test
  void refusesAPlainCollectionAndANewerFormat() {
    database(uri).getCollection("ProcessedData").insertOne(new Document("theirs", true));
    assertThatThrownBy(() -> MongoRecordStore.connect(uri))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("clustered");

    database(uri)
        .getCollection("WeirStore")
        .insertOne(new Document("_id", "about").append("format", 99));
    assertThatThrownBy(() -> MongoRecordStore.connect(uri))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("newer");
  }

  private static MongoDatabase database(String address) {
    return client.getDatabase(new ConnectionString(address).getDatabase());
  }
}
