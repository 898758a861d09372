package weir.processing;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.catalog.Catalog;
import weir.catalog.Pipelines;
import weir.catalog.postgres.PostgresCatalog;
import weir.catalog.sqlite.SqliteCatalog;
import weir.log.Log;
import weir.log.Outgoing;
import weir.log.Topics;
import weir.log.kafka.KafkaLog;
import weir.log.kafka.KafkaSettings;
import weir.pipeline.PipelineVersions;
import weir.record.Counts;
import weir.record.EnvelopeWriter;
import weir.record.Incoming;
import weir.record.Limits;
import weir.record.RecordIds;
import weir.settlement.Settlement;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.store.mongo.MongoRecordStore;
import weir.store.sqlite.SqliteRecordStore;
import weir.testing.Interception;
import weir.testing.RealServers;
import weir.testing.Setup;
import weir.testing.TestBroker;
import weir.value.Bytes;

/// Freezes a worker at each step of settling, which to its successor is the same as its death,
/// changes the rules, lets the successor finish, and then wakes the first.
@ParameterizedClass
@EnumSource(Setup.class)
class SettlingTest {
  private static final int RECORDS = 1000;
  private static final InstantSource CLOCK = InstantSource.system();

  enum Step {
    AFTER_CLAIMING,
    AFTER_STORING,
    AFTER_PUBLISHING
  }

  @Parameter Setup setup;
  @TempDir Path folder;

  private final CountDownLatch frozen = new CountDownLatch(1);
  private final CountDownLatch thawed = new CountDownLatch(1);

  @ParameterizedTest
  @EnumSource
  void eachRecordKeepsTheFateThatItsFirstRulesGaveIt(Step step) throws Exception {
    try (var catalog = openCatalog();
        var store = openStore();
        var broker = TestBroker.start();
        var log = openLog(broker, 1, true);
        var pipelines = new PipelineVersions(catalog.pipelines(), Map.of())) {
      var settlement = new Settlement(log, catalog.ledger());
      apply(catalog, 1, "n % 2 = 0");
      append(log, 0, RECORDS);

      var firstStore =
          step == Step.AFTER_PUBLISHING
              ? store
              : freezing(RecordStore.class, store, "write", step == Step.AFTER_STORING);
      Log firstLog =
          step == Step.AFTER_PUBLISHING ? freezing(Log.class, log, "appendAndWait", true) : log;
      try (var _ = Processing.start(firstLog, firstStore, catalog, pipelines, CLOCK)) {
        assertThat(frozen.await(2, TimeUnit.MINUTES)).isTrue();
        apply(catalog, 2, "n % 2 = 1");
        append(log, RECORDS, RECORDS + 10);
        try (var _ = Processing.start(log, store, catalog, pipelines, CLOCK)) {
          eventually().until(() -> settlement.lag() == 0);
        }
        thawed.countDown();
        append(log, RECORDS + 10, RECORDS + 20);
        eventually().until(() -> settlement.lag() == 0);
      }

      var stored =
          Lists.newArrayList(store.scan(Selection.of(List.of(Selection.Source.named("hall")))))
              .stream()
              .map(record -> record.payload().toString())
              .toList();
      var expected =
          IntStream.range(0, RECORDS + 20)
              .filter(n -> n % 2 == (n < RECORDS ? 0 : 1))
              .mapToObj(SettlingTest::payload)
              .toList();
      assertThat(stored).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(catalog.sources().snapshot().total()).isEqualTo(new Counts(510, 0, 0, 510, 0));
      assertThat(catalog.deadLetters().openBySource()).isEqualTo(Map.of("hall", 510L));
    }
  }

  @Test
  void aWorkerThatWaitsForItsStoreStillHandsPartitionsToANewcomer() throws Exception {
    try (var catalog = openCatalog();
        var store = openStore();
        var broker = TestBroker.start();
        var log = openLog(broker, 2, false);
        var pipelines = new PipelineVersions(catalog.pipelines(), Map.of())) {
      append(log, 0, 100);
      try (var _ =
          Processing.start(
              log, freezing(RecordStore.class, store, "write", false), catalog, pipelines, CLOCK)) {
        assertThat(frozen.await(2, TimeUnit.MINUTES)).isTrue();
        try (var _ = Processing.start(log, store, catalog, pipelines, CLOCK)) {
          eventually().until(() -> catalog.sources().snapshot().total().stored() > 0);

          thawed.countDown();
          eventually().until(() -> new Settlement(log, catalog.ledger()).lag() == 0);
        }
      }

      assertThat(catalog.sources().snapshot().total()).isEqualTo(new Counts(100, 0, 0, 0, 0));
    }
  }

  private Catalog openCatalog() {
    return setup == Setup.EMBEDDED
        ? SqliteCatalog.open(folder.resolve("catalog.db"))
        : PostgresCatalog.connect(RealServers.postgres());
  }

  private RecordStore openStore() {
    return setup == Setup.EMBEDDED
        ? SqliteRecordStore.open(folder.resolve("records.db"))
        : MongoRecordStore.connect(RealServers.mongodb());
  }

  private static KafkaLog openLog(TestBroker broker, int partitions, boolean alone) {
    var topics = Set.of(Topics.RAW, Topics.DEAD_LETTERS, Topics.PROCESSED);
    return KafkaLog.open(
        new KafkaSettings(broker.clientProperties(), partitions, alone, false, false, topics));
  }

  private static void apply(Catalog catalog, long version, String requirement) {
    catalog
        .pipelines()
        .add(
            new Pipelines.Version(
                version,
                "sources: {hall: {steps: [require: " + requirement + "]}}",
                "applied",
                "test",
                CLOCK.instant()),
            Map.of());
  }

  private static void append(Log log, int from, int to) {
    var ids = new RecordIds(CLOCK, new Random(from)).reserve(to - from);
    var envelopes = new EnvelopeWriter(ids.ingestedAt(), null, false, Limits.RECORD_BYTES);
    log.appendAndWait(
        IntStream.range(from, to)
            .mapToObj(n ->
                envelopes.write(
                    ids.id(n - from, RecordIds.hash("hall")),
                    new Incoming.Valid("hall", null, Bytes.utf8(payload(n))),
                    null))
            .map(envelope ->
                new Outgoing(Topics.RAW, "key-" + envelope.toString().hashCode(), envelope))
            .toList());
  }

  private static String payload(int n) {
    return "{\"n\":" + n + "}";
  }

  /// The real adapter, but the thread that calls `method` freezes before or after the call.
  private <T> T freezing(Class<T> port, T real, String method, boolean after) {
    return Interception.once(
        port,
        real,
        method,
        after,
        () -> {
          frozen.countDown();
          thawed.await(5, TimeUnit.MINUTES);
        });
  }
}
