package weir.backup;

import com.google.common.io.ByteStreams;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/// The bytes that a file had when it was opened. They can still be read after the file has been
/// appended to, replaced or deleted.
public final class HeldFile implements Closeable {
  private final FileChannel channel;
  private final long size;

  public HeldFile(Path file) throws IOException {
    channel = FileChannel.open(file);
    size = channel.size();
  }

  public boolean hasGrown() throws IOException {
    return channel.size() != size;
  }

  long size() {
    return size;
  }

  void writeTo(OutputStream out) throws IOException {
    ByteStreams.limit(Channels.newInputStream(channel), size).transferTo(out);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
