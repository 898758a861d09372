package weir.backup;

import com.google.common.collect.Maps;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.output.CloseShieldOutputStream;

/// Writes a snapshot as a `.tar.gz`: its [Manifest], then its files.
final class ArchiveWriter {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final int PRIVATE_FILE = 0100600;

  private ArchiveWriter() {}

  static void write(Snapshot snapshot, OutputStream out) throws IOException {
    var time = snapshot.takenAt();
    var manifest =
        new Manifest(
                snapshot.dataFormat(), time, Maps.transformValues(snapshot.files(), HeldFile::size))
            .toJson();
    try (var tar = new TarArchiveOutputStream(new BufferedOutputStream(gzip(out), BUFFER_BYTES))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      tar.putArchiveEntry(entry(Manifest.NAME, manifest.length(), time));
      tar.write(manifest.array(), manifest.offset(), manifest.length());
      tar.closeArchiveEntry();
      for (var file : snapshot.files().entrySet()) {
        tar.putArchiveEntry(entry(file.getKey(), file.getValue().size(), time));
        file.getValue().writeTo(tar);
        tar.closeArchiveEntry();
      }
    }
  }

  /// Sends an empty gzip member, which every reader passes over, to keep a connection open.
  static void keepAlive(OutputStream out) throws IOException {
    gzip(out).close();
    out.flush();
  }

  private static OutputStream gzip(OutputStream out) throws IOException {
    var parameters = new GzipParameters();
    parameters.setCompressionLevel(Deflater.BEST_SPEED);
    parameters.setBufferSize(BUFFER_BYTES);
    return new GzipCompressorOutputStream(CloseShieldOutputStream.wrap(out), parameters);
  }

  private static TarArchiveEntry entry(String name, long size, Instant time) {
    var entry = new TarArchiveEntry(name);
    entry.setSize(size);
    entry.setMode(PRIVATE_FILE);
    entry.setModTime(FileTime.from(time.truncatedTo(ChronoUnit.SECONDS)));
    return entry;
  }
}
