package weir.faults.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// A file system of the harness's own, in memory, which it can fill to the last byte.
final class Disk implements AutoCloseable {
  private static final String ROOMY = "size=8g";
  private static final int SLACK = 32 << 20;

  private final Path folder;

  private Disk(Path folder) {
    this.folder = folder;
  }

  /// @throws IOException if this user may not mount
  static Disk mount(Path folder) throws IOException, InterruptedException {
    Shell.run("mount", "-t", "tmpfs", "-o", ROOMY, "weir-faults", folder.toString());
    return new Disk(folder);
  }

  /// Shrinks it first, so that filling it takes little memory.
  void fill() throws IOException, InterruptedException {
    var store = Files.getFileStore(folder);
    resize("size=" + (store.getTotalSpace() - store.getUnallocatedSpace() + SLACK));
    try (var filler = Files.newOutputStream(filler(), StandardOpenOption.CREATE_NEW)) {
      for (var block = new byte[1 << 16]; ; ) {
        filler.write(block);
      }
    } catch (IOException full) {
      if (store.getUsableSpace() > SLACK / 2) {
        throw full;
      }
    }
  }

  void free() throws IOException, InterruptedException {
    Files.delete(filler());
    resize(ROOMY);
  }

  private Path filler() {
    return folder.resolve("filler");
  }

  private void resize(String size) throws IOException, InterruptedException {
    Shell.run("mount", "-o", "remount," + size, folder.toString());
  }

  @Override
  public void close() throws IOException {
    try {
      Shell.run("umount", folder.toString());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
