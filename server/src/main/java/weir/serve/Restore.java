package weir.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import weir.backup.ArchiveReader;
import weir.catalog.sqlite.SqliteCatalog;
import weir.fault.BadSetup;
import weir.store.sqlite.SqliteRecordStore;

/// Fills an empty data folder from a backup: wholly, or not at all.
public final class Restore {
  private Restore() {}

  /// Deliveries are paused, since they would repeat what was sent after the backup.
  public static void into(Path data, ArchiveReader archive, LongConsumer progress) {
    DataFolder.requireReadable(archive.manifest().dataFormat(), "The backup's data folder");
    Logging.configure(ServeOptions.LogLevel.ERROR, null);
    try (var folder = DataFolder.beginFilling(data)) {
      try {
        archive.copyTo(folder::create, progress);
        adopt(folder);
        folder.finishFilling();
      } catch (IOException | RuntimeException failure) {
        folder.abandonFilling();
        throw failure;
      }
    } catch (IOException failure) {
      throw new BadSetup("Cannot restore into " + data + " (" + failure + ").", failure);
    }
  }

  private static void adopt(DataFolder folder) {
    if (!Files.exists(folder.records()) || !Files.exists(folder.catalog())) {
      throw new BadSetup("The backup lacks its record store or its catalog.");
    }
    // Opening is what refuses the format of a newer Weir.
    SqliteRecordStore.open(folder.records()).close();
    try (var catalog = SqliteCatalog.open(folder.catalog())) {
      catalog.takeNewId();
      catalog.deliveryOrders().pauseAll();
    }
  }
}
