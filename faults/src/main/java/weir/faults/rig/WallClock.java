package weir.faults.rig;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;

/// The time of day as one process sees it, by way of `wall-clock.c`.
final class WallClock {
  private final Path library;
  private final Path file;
  private Duration behind = Duration.ZERO;

  private WallClock(Path library, Path file) {
    this.library = library;
    this.file = file;
  }

  /// Keeps its files beside `file`.
  ///
  /// @throws IOException if there is no C compiler
  static WallClock in(Path file) throws IOException, InterruptedException {
    var library = file.resolveSibling("wall-clock.so");
    if (!Files.exists(library)) {
      var source =
          Files.write(
              file.resolveSibling("wall-clock.c"),
              com.google.common.io.Resources.toByteArray(
                  com.google.common.io.Resources.getResource("wall-clock.c")));
      Shell.run("cc", "-O2", "-shared", "-fPIC", "-o", library.toString(), source.toString());
    }
    return new WallClock(library, Files.write(file, new byte[Long.BYTES]));
  }

  /// The environment of a process that goes by this clock.
  Map<String, String> env() {
    return Map.of("LD_PRELOAD", library.toString(), "WALL_CLOCK", file.toString());
  }

  /// At once, and for good: it is never set forward again.
  void setBack(Duration step) throws IOException {
    behind = behind.plus(step);
    var seconds =
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder()).putLong(behind.toSeconds());
    // In place, since the process has the file mapped.
    Files.write(file, seconds.array(), StandardOpenOption.WRITE);
  }
}
