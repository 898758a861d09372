package weir.serve;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import weir.backup.HeldFile;
import weir.backup.Snapshot;
import weir.backup.sqlite.SqliteCopy;
import weir.catalog.Catalog;
import weir.fault.Problem;
import weir.log.kafka.EmbeddedBroker;
import weir.store.sqlite.SqliteRecordStore;

/// Takes snapshots of the data folder while it is in use.
///
/// The catalog is held still for a moment, in which the store is pinned and the log is measured.
/// Nothing settles without the catalog, so the other two are ahead of it by no more than after a
/// crash, and a restored Weir mends that in the same way.
record FolderSnapshots(
    DataFolder folder, Catalog catalog, SqliteRecordStore store, InstantSource clock)
    implements Snapshot.Source {
  /// Left free, so that a backup never makes ingestion refuse records for want of space.
  private static final long SPARE_BYTES = 512L << 20;

  @Override
  public Snapshot take() throws IOException {
    requireRoom();
    var scratch = folder.scratch();
    var files = new TreeMap<String, HeldFile>();
    try (var _ = store.beingCopied();
        var tables = new SqliteCopy(folder.catalog());
        var records = new SqliteCopy(folder.records())) {
      Instant takenAt =
          catalog
              .database()
              .write(_ ->
                  Uncheck.get(() -> {
                    tables.pin();
                    records.pin();
                    EmbeddedBroker.holdFiles(folder.log())
                        .forEach((file, held) -> files.put(folder.nameOf(file), held));
                    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
                  }));
      files.put(folder.nameOf(folder.catalog()), copy(tables, scratch.resolve("catalog")));
      files.put(folder.nameOf(folder.records()), copy(records, scratch.resolve("records")));
      return new Snapshot(DataFolder.FORMAT, takenAt, files);
    } catch (IOException | RuntimeException failure) {
      IOUtils.closeQuietly(files.values().toArray(HeldFile[]::new));
      throw failure;
    } finally {
      // The copies are held open, so their space is freed however the backup ends.
      PathUtils.deleteDirectory(scratch);
    }
  }

  // To a file first, so that no pin lasts for as long as a slow client takes.
  private static HeldFile copy(SqliteCopy database, Path target) throws IOException {
    database.moveTo(target);
    return new HeldFile(target);
  }

  private void requireRoom() {
    long needed =
        SPARE_BYTES
            + Stream.of(folder.catalog(), folder.records())
                .flatMap(file -> Stream.of(file, Path.of(file + "-wal")))
                .mapToLong(file -> file.toFile().length())
                .sum();
    long free = folder.freeBytes();
    if (free < needed) {
      throw new Problem(
          503,
          "disk_full",
          "A backup needs %,d MiB free on the disk of the data folder, which has %,d MiB. Free some space."
              .formatted(needed >> 20, free >> 20));
    }
  }
}
