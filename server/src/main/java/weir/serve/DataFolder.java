package weir.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import weir.fault.BadSetup;
import weir.record.Printable;

/// The private folder of the embedded servers, which one process at a time may use.
final class DataFolder implements AutoCloseable {
  private static final String FORMAT = "1";
  private static final Set<java.nio.file.attribute.PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path root;
  private final FileChannel stamp;

  private DataFolder(Path root, FileChannel stamp) {
    this.root = root;
    this.stamp = stamp;
  }

  static DataFolder open(Path root) {
    try {
      Files.createDirectories(root);
      // A folder that holds other things is someone's own, and only Weir's parts of it are made
      // private.
      try (var entries = Files.list(root)) {
        if (entries.findAny().isEmpty()) {
          Files.setPosixFilePermissions(root, PRIVATE);
        }
      }
      var folder =
          new DataFolder(
              root,
              FileChannel.open(
                  root.resolve("format"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE));
      folder.lockAndStamp();
      return folder;
    } catch (IOException failure) {
      throw unusable(root, failure);
    }
  }

  // All through one channel: closing any other on the same file would give up the lock.
  private void lockAndStamp() throws IOException {
    if (stamp.tryLock() == null) {
      throw new BadSetup(
          "Another Weir is using the data folder "
              + root
              + ". Stop it, or choose another with --data.");
    }
    var found =
        new String(java.nio.channels.Channels.newInputStream(stamp).readNBytes(20), UTF_8).strip();
    if (found.isEmpty()) {
      stamp.write(UTF_8.encode(FORMAT + "\n"), 0);
      stamp.force(true);
    } else if (!found.equals(FORMAT)) {
      throw new BadSetup(
          "The data folder %s has format %s, from a newer Weir; this one reads format %s."
              .formatted(root, Printable.of(found, 20), FORMAT));
    }
  }

  Path log() {
    return part("log");
  }

  Path records() {
    return part("store").resolve("records.db");
  }

  Path catalog() {
    return part("catalog").resolve("catalog.db");
  }

  long freeBytes() {
    return root.toFile().getUsableSpace();
  }

  private Path part(String name) {
    try {
      return Files.createDirectories(
          root.resolve(name), PosixFilePermissions.asFileAttribute(PRIVATE));
    } catch (IOException failure) {
      throw unusable(root, failure);
    }
  }

  private static BadSetup unusable(Path root, IOException failure) {
    return new BadSetup(
        "Cannot use " + root + " as the data folder (" + failure + "). Choose another with --data.",
        failure);
  }

  @Override
  public void close() throws IOException {
    stamp.close();
  }
}
