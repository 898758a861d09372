package weir.processing;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.catalog.Catalog;
import weir.catalog.Pipelines;
import weir.catalog.sqlite.SqliteCatalog;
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
import weir.store.RecordStore;
import weir.store.Samples;
import weir.store.sqlite.SqliteRecordStore;
import weir.testing.TestBroker;
import weir.value.Bytes;

/// Settles from a broker of somebody else's, which may have small topics and may lose messages.
class UnusualLogTest {
  private static final InstantSource CLOCK = InstantSource.system();

  private final TestBroker broker = TestBroker.start();
  private final RecordIds ids = new RecordIds(CLOCK, new Random(1));
  private final Catalog catalog;
  private final RecordStore store;
  private final PipelineVersions pipelines;

  UnusualLogTest(@TempDir Path folder) {
    catalog = SqliteCatalog.open(folder.resolve("catalog.db"));
    store = SqliteRecordStore.open(folder.resolve("records.db"));
    pipelines = new PipelineVersions(catalog.pipelines(), Map.of());
  }

  @AfterEach
  void close() {
    pipelines.close();
    store.close();
    catalog.close();
    broker.close();
  }

  @Test
  void aRecordTooLargeToDeliverIsADeadLetterAndIsNotStored() throws Exception {
    try (var admin = broker.admin()) {
      var small = Map.of("max.message.bytes", "100000", "retention.ms", "-1");
      admin
          .createTopics(List.of(new NewTopic(Topics.PROCESSED, 1, (short) 1).configs(small)))
          .all()
          .get();
    }
    apply(1, "deliveries: {out: {sources: [hall], url: 'http://127.0.0.1/'}}");

    settle(2, "{\"t\":\"" + "x".repeat(100_000) + "\"}", "{\"n\":1}");

    assertThat(catalog.sources().snapshot().total()).isEqualTo(new Counts(1, 0, 0, 1, 0));
    assertThat(stored()).containsExactly("{\"n\":1}");
  }

  /// With one new message the log ends before the saved position, and with three it has passed it.
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void afterTheLogLosesItsEndNothingIsSkippedOrCountedAgain(int fresh) throws Exception {
    settle(1, "{\"kept\":1}");
    long size = broker.size(Topics.RAW);
    settle(3, "{\"lost\":1}", "{\"lost\":2}");
    broker.restartCutTo(Topics.RAW, size);
    apply(1, "sources: {hall: {steps: [rename: {old: new}]}}");

    settle(3 + fresh, Collections.nCopies(fresh, "{\"old\":1}").toArray(String[]::new));

    assertThat(catalog.sources().snapshot().total()).isEqualTo(new Counts(3 + fresh, 0, 0, 0, 0));
    assertThat(stored()).hasSize(3 + fresh).filteredOn("{\"new\":1}"::equals).hasSize(fresh);
  }

  /// Logs the payloads, and then runs a new worker until `total` messages have been counted.
  private void settle(int total, String... payloads) {
    var topics = Set.of(Topics.RAW, Topics.DEAD_LETTERS, Topics.PROCESSED);
    try (var log =
        KafkaLog.open(
            new KafkaSettings(broker.clientProperties(), 1, true, false, false, topics))) {
      log.appendAndWait(Stream.of(payloads).map(this::message).toList());
      try (var _ = Processing.start(log, store, catalog, pipelines, CLOCK)) {
        eventually()
            .until(
                () -> catalog.sources().snapshot().total(),
                counts -> counts.stored() + counts.deadLettered() >= total);
      }
    }
  }

  private Outgoing message(String payload) {
    var block = ids.reserve(1);
    var envelope =
        new EnvelopeWriter(block.ingestedAt(), null, false, Limits.RECORD_BYTES)
            .write(
                block.id(0, RecordIds.hash("hall")),
                new Incoming.Valid("hall", null, Bytes.utf8(payload)),
                null);
    return new Outgoing(Topics.RAW, "hall", envelope);
  }

  private void apply(long version, String yaml) {
    catalog
        .pipelines()
        .add(new Pipelines.Version(version, yaml, "applied", "test", CLOCK.instant()), Map.of());
  }

  private List<String> stored() {
    return Samples.read(store, Samples.all("hall")).stream()
        .map(record -> record.payload().toString())
        .toList();
  }
}
