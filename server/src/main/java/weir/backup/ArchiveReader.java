package weir.backup;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import weir.fault.BadSetup;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.record.Printable;
import weir.value.Bytes;

/// Reads an archive from start to end. Whatever is wrong with it is a [BadSetup] that gives the
/// cause.
public final class ArchiveReader {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final int MAX_MANIFEST_BYTES = 16 << 20;
  private static final int MAX_QUOTED = 120;
  private static final Pattern PATH_STEP = Pattern.compile("(?!\\.\\.?$)[\\w.-]+");
  private static final Set<String> FOLDERS = Set.of("catalog", "store", "log");

  /// Where the archive's files go.
  public interface Target {
    /// Takes a relative path that stays within a data folder.
    OutputStream create(String name) throws IOException;
  }

  private final String label;
  private final InputStream inflated;
  private final TarArchiveInputStream tar;
  private final Manifest manifest;

  /// Reads as far as the manifest. The stream stays the caller's to close.
  ///
  /// @param label what messages call the archive
  public ArchiveReader(InputStream in, String label) {
    this.label = label;
    this.inflated = reading(() -> inflate(new BufferedInputStream(in, BUFFER_BYTES)));
    this.tar = new TarArchiveInputStream(inflated);
    this.manifest = readManifest();
  }

  public Manifest manifest() {
    return manifest;
  }

  /// Copies every file to `target`. None of them can be trusted until this has returned, because
  /// the checksum comes last.
  ///
  /// @param progress hears of each run of bytes
  /// @throws IOException only from `target`
  public void copyTo(Target target, LongConsumer progress) throws IOException {
    var awaited = new HashMap<>(manifest.sizes());
    var buffer = new byte[BUFFER_BYTES];
    for (var entry = reading(tar::getNextEntry);
        entry != null;
        entry = reading(tar::getNextEntry)) {
      var size = awaited.remove(entry.getName());
      if (size == null || size != entry.getRealSize() || !belongs(entry.getName())) {
        throw damaged("it should not hold " + entry.getName() + ", or not at this size");
      }
      try (var out = target.create(entry.getName())) {
        for (int read; (read = reading(() -> tar.read(buffer))) >= 0; ) {
          out.write(buffer, 0, read);
          progress.accept(read);
        }
      }
    }
    reading(() -> inflated.transferTo(OutputStream.nullOutputStream()));
    if (!awaited.isEmpty()) {
      throw damaged("it lacks " + awaited.keySet().iterator().next());
    }
  }

  private InputStream inflate(BufferedInputStream in) throws IOException {
    in.mark(2);
    var head = in.readNBytes(2);
    in.reset();
    if (!GzipCompressorInputStream.matches(head, head.length)) {
      throw notABackup(head.length == 0 ? "it is empty" : "it is not gzip");
    }
    return new BufferedInputStream(
        GzipCompressorInputStream.builder()
            .setInputStream(in)
            .setDecompressConcatenated(true)
            .get(),
        BUFFER_BYTES);
  }

  private Manifest readManifest() {
    var first = reading(tar::getNextEntry);
    if (first == null || !first.getName().equals(Manifest.NAME)) {
      throw notABackup("it does not begin with " + Manifest.NAME);
    }
    var json = reading(() -> tar.readNBytes(MAX_MANIFEST_BYTES));
    try {
      return Manifest.of(RawJson.of(Bytes.of(json)), label);
    } catch (Problem | NumberFormatException | DateTimeException _) {
      throw damaged(Manifest.NAME + " cannot be read");
    }
  }

  private static boolean belongs(String name) {
    var steps = name.split("/", -1);
    return steps.length > 1
        && FOLDERS.contains(steps[0])
        && Arrays.stream(steps).allMatch(PATH_STEP.asMatchPredicate());
  }

  private <T extends @Nullable Object> T reading(IOSupplier<T> step) {
    try {
      return step.get();
    } catch (EOFException _) {
      throw new BadSetup(label + " is cut off: it ends in the middle of its data.");
    } catch (IOException failure) {
      throw damaged(String.valueOf(failure.getMessage()));
    }
  }

  private BadSetup damaged(String cause) {
    return new BadSetup(
        label + " is damaged or cut off (" + Printable.of(cause, MAX_QUOTED) + ").");
  }

  private BadSetup notABackup(String cause) {
    return new BadSetup(label + " is not a Weir backup: " + cause + ".");
  }
}
