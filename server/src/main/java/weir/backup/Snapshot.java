package weir.backup;

import java.io.IOException;
import java.time.Instant;
import java.util.SortedMap;
import org.apache.commons.io.IOUtils;

/// A data folder as a hard kill at `takenAt` would have left it.
///
/// @param files by their paths within the folder
public record Snapshot(int dataFormat, Instant takenAt, SortedMap<String, HeldFile> files)
    implements AutoCloseable {
  /// What a snapshot is taken of.
  public interface Source {
    /// Blocks in native code, for as long as it takes to copy the record store.
    ///
    /// @throws weir.fault.Problem if this Weir cannot be backed up
    Snapshot take() throws IOException;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(files.values().toArray(HeldFile[]::new));
  }
}
