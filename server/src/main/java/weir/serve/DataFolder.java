package weir.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import weir.fault.BadSetup;

/// The private folder of the embedded servers, which one process at a time may use.
final class DataFolder implements AutoCloseable {
  static final int FORMAT = 1;

  private static final String STAMP = "format";
  private static final String LOG = "log";
  private static final String STORE = "store";
  private static final String CATALOG = "catalog";
  private static final String SCRATCH = "backup-in-progress";

  /// The stamp of a folder until a restore into it is complete.
  private static final String FILLING = "restoring";

  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path root;

  // The only channel on its file: closing any other would give up the lock.
  private final FileChannel stamp;

  private DataFolder(Path root, OpenOption creation) throws IOException {
    this.root = root;
    // A folder that holds other things is someone's own, and only Weir's parts of it are made
    // private.
    if (entries(Files.createDirectories(root)).isEmpty()) {
      Files.setPosixFilePermissions(root, PRIVATE);
    }
    this.stamp = FileChannel.open(root.resolve(STAMP), creation, READ, WRITE);
    if (stamp.tryLock() == null) {
      throw new BadSetup(
          "Another Weir is using the data folder "
              + root
              + ". Stop it, or choose another with --data.");
    }
  }

  static DataFolder open(Path root) {
    try {
      var folder = new DataFolder(root, CREATE);
      folder.checkStamp();
      folder.remove(SCRATCH);
      return folder;
    } catch (IOException failure) {
      throw unusable(root, failure);
    }
  }

  /// Takes a folder that is missing or empty. [#open] refuses it until [#finishFilling].
  static DataFolder beginFilling(Path root) throws IOException {
    // The root of a volume is as empty as it gets.
    boolean empty = Files.isDirectory(root) && Set.of("lost+found").containsAll(entries(root));
    if (Files.exists(root) && !empty) {
      throw new BadSetup(
          root
              + " is not an empty folder, and a restore overwrites nothing. Choose another with --data.");
    }
    var folder = new DataFolder(root, CREATE_NEW);
    folder.setStamp(FILLING);
    return folder;
  }

  static void requireReadable(long format, String subject) {
    if (format > FORMAT) {
      throw new BadSetup(
          "%s has format %d, from a newer Weir; this one reads up to %d. Use the newer Weir."
              .formatted(subject, format, FORMAT));
    }
  }

  Path log() {
    return part(LOG);
  }

  Path records() {
    return part(STORE).resolve("records.db");
  }

  Path catalog() {
    return part(CATALOG).resolve("catalog.db");
  }

  /// For a backup's copies. What is left in it goes at the next start.
  Path scratch() {
    return part(SCRATCH);
  }

  long freeBytes() {
    return root.toFile().getUsableSpace();
  }

  /// The name of one of the folder's files in a backup.
  String nameOf(Path file) {
    return root.relativize(file).toString();
  }

  /// Makes the file that has this name in a backup.
  OutputStream create(String name) throws IOException {
    part(name.substring(0, name.indexOf('/')));
    var file = root.resolve(name);
    MoreFiles.createParentDirectories(file);
    return Files.newOutputStream(file, CREATE_NEW);
  }

  void finishFilling() throws IOException {
    for (var part : List.of(LOG, STORE, CATALOG)) {
      for (var path : MoreFiles.fileTraverser().depthFirstPostOrder(part(part))) {
        sync(path);
      }
    }
    sync(root);
    setStamp(Integer.toString(FORMAT));
  }

  /// Leaves the folder as empty as it was.
  void abandonFilling() throws IOException {
    for (var name : List.of(LOG, STORE, CATALOG, STAMP)) {
      remove(name);
    }
  }

  private void checkStamp() throws IOException {
    var found = new String(Channels.newInputStream(stamp).readNBytes(20), UTF_8).strip();
    if (found.isEmpty()) {
      setStamp(Integer.toString(FORMAT));
    } else if (found.matches("[1-9]\\d{0,8}")) {
      requireReadable(Long.parseLong(found), "The data folder " + root);
    } else if (found.equals(FILLING)) {
      throw new BadSetup(
          "A restore into " + root + " did not finish. Empty the folder, and restore again.");
    } else {
      throw new BadSetup(
          "%s is not a data folder: Weir did not write its file `%s`. Choose another with --data."
              .formatted(root, STAMP));
    }
  }

  // Cut only afterwards, since an empty stamp would pass for a new folder.
  private void setStamp(String text) throws IOException {
    stamp.truncate(stamp.write(UTF_8.encode(text + "\n"), 0)).force(true);
  }

  private Path part(String name) {
    try {
      return Files.createDirectories(
          root.resolve(name), PosixFilePermissions.asFileAttribute(PRIVATE));
    } catch (IOException failure) {
      throw unusable(root, failure);
    }
  }

  private void remove(String name) throws IOException {
    if (Files.exists(root.resolve(name))) {
      MoreFiles.deleteRecursively(root.resolve(name), RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static List<String> entries(Path folder) throws IOException {
    return MoreFiles.listFiles(folder).stream().map(file -> file.getFileName().toString()).toList();
  }

  private static void sync(Path path) throws IOException {
    try (var channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  private static BadSetup unusable(Path root, IOException failure) {
    var reason =
        switch (failure) {
          case FileAlreadyExistsException _ -> "it is a file";
          case AccessDeniedException _ -> "permission denied";
          default -> failure.getMessage();
        };
    return new BadSetup(
        "Cannot use " + root + " as the data folder (" + reason + "). Choose another with --data.",
        failure);
  }

  @Override
  public void close() throws IOException {
    stamp.close();
  }
}
