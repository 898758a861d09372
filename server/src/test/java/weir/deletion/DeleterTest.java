package weir.deletion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.Eventually.eventually;

import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.cache.caffeine.CaffeineCache;
import weir.catalog.Catalog;
import weir.catalog.Ledger;
import weir.catalog.Tallies;
import weir.catalog.Tally;
import weir.catalog.postgres.PostgresCatalog;
import weir.catalog.sqlite.SqliteCatalog;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.log.Topics;
import weir.log.kafka.KafkaLog;
import weir.log.kafka.KafkaSettings;
import weir.pipeline.PipelineVersions;
import weir.record.Counts;
import weir.record.Partition;
import weir.settlement.Settlement;
import weir.store.RecordStore;
import weir.store.Samples;
import weir.store.sqlite.SqliteRecordStore;
import weir.testing.Interception;
import weir.testing.RealServers;
import weir.testing.Setup;
import weir.testing.TestBroker;

/// Cuts deletions short and races them, between the store's step and the catalog's.
@ParameterizedClass
@EnumSource(Setup.class)
class DeleterTest {
  /// More than one chunk.
  private static final int RECORDS = 2010;

  private static TestBroker broker;
  private static KafkaLog log;

  private final Catalog catalog;
  private final RecordStore store;
  private final PipelineVersions pipelines;
  private volatile Instant now = Samples.START;

  DeleterTest(Setup setup, @TempDir Path folder) {
    catalog =
        setup == Setup.EMBEDDED
            ? SqliteCatalog.open(folder.resolve("catalog.db"))
            : PostgresCatalog.connect(RealServers.postgres());
    store = SqliteRecordStore.open(folder.resolve("records.db"));
    pipelines = new PipelineVersions(catalog.pipelines(), Map.of());
  }

  @BeforeAll
  static void startLog() {
    broker = TestBroker.start();
    log =
        KafkaLog.open(
            new KafkaSettings(
                broker.clientProperties(), 1, true, false, false, Set.of(Topics.RAW)));
  }

  @AfterAll
  static void stopLog() {
    log.close();
    broker.close();
  }

  /// The records' times are ahead of the clock, as another producer's may be.
  @BeforeEach
  void fill() {
    store.write(
        IntStream.range(0, RECORDS).mapToObj(i -> Samples.own("s", i, "{\"n\":1}")).toList());
    var lease = catalog.ledger().acquire(new Partition("topic", 0));
    var tallies = new Tallies();
    long start = Samples.START.toEpochMilli();
    tallies.add(0, "s", null, new Tally(new Counts(RECORDS, 0, 0, 0, 0), start, start + RECORDS));
    catalog
        .ledger()
        .settle(
            new Ledger.Entry(
                List.of(new Ledger.Range(lease, RECORDS, 0, 0)), tallies, List.of(), List.of()));
  }

  @AfterEach
  void close() {
    pipelines.close();
    store.close();
    catalog.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletionThatIsCutShortIsFinishedAndCountedExactly(boolean afterDeleting) {
    var failing =
        Interception.once(
            RecordStore.class,
            store,
            "delete",
            afterDeleting,
            () -> {
              throw new Outage(Dependency.STORE, "it is away", null);
            });
    assertThatThrownBy(() -> deleter(failing).delete("s", null, null, "test"))
        .isInstanceOf(Outage.class);

    now = now.plusSeconds(60);
    deleter(store).finishAbandoned();

    assertAllDeleted();
    assertThat(catalog.sources().batch("batch-0").get("s").counts().deleted())
        .isEqualTo(RECORDS / 2);
  }

  @Test
  void aSlowDeletionIsNotTakenForAbandoned() throws InterruptedException {
    var slow =
        Interception.once(
            RecordStore.class,
            store,
            "delete",
            false,
            () -> {
              now = now.plusSeconds(60);
              eventually().until(() -> catalog.deletions().abandoned(now).isEmpty());
              deleter(store).finishAbandoned();
              assertThat(store.count(Samples.all("s"))).isPositive();
            });

    assertThat(deleter(slow).delete("s", null, null, "test")).isEqualTo(RECORDS);
    assertAllDeleted();
  }

  @Test
  void aChunkThatAnotherNodeIsHalfwayThroughIsCountedOnce() {
    var removals = catalog.removals();
    var chunk = store.chunks(Samples.all("s")).iterator().next();
    var raced =
        Interception.once(
            RecordStore.class,
            store,
            "chunks",
            false,
            () -> {
              removals.begin(removals.last("s"), chunk.subList(0, 100), null);
              store.delete(chunk.subList(0, 50));
            });

    new Remover(raced, removals).remove(Samples.all("s"), null);

    assertAllDeleted();
  }

  private Deleter deleter(RecordStore through) {
    return new Deleter(
        through,
        catalog,
        new CaffeineCache(InstantSource.system()).latest(),
        new Settlement(log, catalog.ledger()),
        pipelines,
        () -> now);
  }

  private void assertAllDeleted() {
    assertThat(store.count(Samples.all("s"))).isZero();
    assertThat(catalog.sources().snapshot().total().deleted()).isEqualTo(RECORDS);
  }
}
