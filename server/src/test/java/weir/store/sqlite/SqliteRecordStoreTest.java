package weir.store.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.Samples.all;
import static weir.store.Samples.own;
import static weir.store.Samples.series;
import static weir.store.Samples.where;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.backup.sqlite.SqliteCopy;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.record.Fate;
import weir.record.SourcePattern;
import weir.record.StoredRecord;
import weir.store.FieldIndex;
import weir.store.RecordStore;
import weir.store.RecordStoreContract;
import weir.store.Samples;
import weir.where.FieldPath;

class SqliteRecordStoreTest implements RecordStoreContract {
  @TempDir static Path folder;
  private static RecordStore store;

  private final Path file = folder.resolve(UUID.randomUUID() + ".db");

  @BeforeAll
  static void open() {
    store = SqliteRecordStore.open(folder.resolve("odd name ?#%.db"));
  }

  @AfterAll
  static void close() {
    store.close();
  }

  @Override
  public RecordStore store() {
    return store;
  }

  @Override
  public RecordStore newStore(Duration queryTimeout) {
    return SqliteRecordStore.open(file, queryTimeout);
  }

  @Test
  void refusesAFileThatIsNewerOrSomethingElse() throws Exception {
    SqliteRecordStore.open(file).close();
    execute("pragma user_version = 99");
    var text = Files.writeString(folder.resolve("notes.txt"), "Not a database. ".repeat(100));

    assertThatThrownBy(() -> SqliteRecordStore.open(file))
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining("newer");
    assertThatThrownBy(() -> SqliteRecordStore.open(text)).isInstanceOf(BadSetup.class);
  }

  @Test
  void aStoreThatRefusesWritesIsAnOutageUntilItIsMended() throws SQLException {
    try (var own = SqliteRecordStore.open(file)) {
      var batch = series("s", "{\"n\":1}", "{\"n\":2}");
      execute(
          "create trigger refuse after insert on records when new.at % 2 begin select raise(abort, 'no'); end");
      assertThatThrownBy(() -> own.write(batch)).isInstanceOf(Outage.class);
      assertThat(own.count(all("s"))).isZero();

      execute("drop trigger refuse");
      assertThat(own.write(batch)).containsExactly(Fate.STORED, Fate.STORED);
    }
  }

  @Test
  void aStalledScanNeitherBlocksWritesNorGrowsTheLog() throws IOException {
    try (var own = SqliteRecordStore.open(file)) {
      own.write(kilobytes(0));
      var stalled = own.scan(all("s")).iterator();
      assertThat(stalled.next()).isNotNull();
      for (int i = 1; i < 30; i++) {
        own.write(kilobytes(i));
      }

      assertThat(Files.size(Path.of(file + "-wal"))).isLessThan(48 << 20);
    }
  }

  @Test
  void underASlowCopyWritesGoOnUpToTheLimitOfTheLogAndScrubbingWaits() throws Exception {
    var copy = folder.resolve("copy ?.db");
    try (var own = SqliteRecordStore.open(file)) {
      own.write(kilobytes(0));
      var writing =
          Thread.ofPlatform()
              .unstarted(() -> IntStream.range(1, 60).forEach(i -> own.write(kilobytes(i))));
      var scrubbing = Thread.ofPlatform().unstarted(own::scrub);
      try (var _ = own.beingCopied();
          var pinned = new SqliteCopy(file)) {
        pinned.pin();
        writing.start();
        scrubbing.start();
        eventually()
            .until(() ->
                !writing.isAlive()
                    || (writing.getState() == Thread.State.WAITING
                        && Files.size(Path.of(file + "-wal")) > 128 << 20));

        assertThat(Files.size(Path.of(file + "-wal"))).isBetween(128L << 20, 140L << 20);
        assertThat(scrubbing.getState()).isEqualTo(Thread.State.WAITING);
        pinned.moveTo(copy);
      }
      writing.join();
      scrubbing.join();

      assertThat(own.count(all("s"))).isEqualTo(60 * 3000);
      assertThat(Files.size(Path.of(file + "-wal"))).isLessThanOrEqualTo(64 << 20);
      try (var restored = SqliteRecordStore.open(copy)) {
        assertThat(restored.identity()).isEqualTo(own.identity());
        assertThat(restored.count(all("s"))).isEqualTo(3000);
      }
    }
  }

  @Test
  void anIndexedQueryReadsOnlyWhatTheIndexLeadsTo() throws SQLException {
    try (var own = SqliteRecordStore.open(file)) {
      own.write(series("s", "{\"n\":1}", "{\"n\":1}"));
      own.declareIndexes(1, Set.of(new FieldIndex(SourcePattern.ALL, FieldPath.of("n"))));
      execute("delete from terms where at % 2");

      assertThat(own.count(where("s", "n = 1"))).isEqualTo(1);
      assertThat(own.count(where("s", "n >= 1"))).isEqualTo(2);
    }
  }

  @Test
  void deletedValuesAreGoneFromTheFiles() throws IOException {
    var random = new Random(3);
    try (var own = SqliteRecordStore.open(file)) {
      own.write(
          IntStream.range(0, 20_000)
              .mapToObj(i ->
                  own(
                      "s",
                      random.nextInt(5000),
                      "{\"v\":\"" + (i % 3 == 0 ? "secret" : "public").repeat(1 + i % 40) + "\"}"))
              .toList());
      Samples.delete(own, where("s", "$contains(v, 'secret')"));

      var bytes =
          Files.readString(file, ISO_8859_1) + Files.readString(Path.of(file + "-wal"), ISO_8859_1);
      assertThat(bytes.indexOf("public")).isNotNegative();
      assertThat(bytes.split("secret", -1).length - 1).isZero();
    }
  }

  private static List<StoredRecord> kilobytes(int round) {
    var payload = "{\"t\":\"" + "x".repeat(1000) + "\"}";
    return IntStream.range(0, 3000).mapToObj(_ -> own("s", round, payload)).toList();
  }

  private void execute(String sql) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
