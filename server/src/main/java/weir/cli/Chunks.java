package weir.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import weir.format.RecordFile;
import weir.record.Limits;
import weir.value.Bytes;

/// Packs records into requests, and fills the next while one is in flight.
///
/// The same files must always give the same chunks, or a batch could not be resumed: a change to
/// the sizes here breaks the resuming of batches that an earlier release began.
final class Chunks {
  private static final int FULL_BYTES = 4 << 20;
  private static final int FULL_RECORDS = 20_000;
  private static final int ROOM = FULL_BYTES + Limits.RECORD_BYTES + 2;

  private final Upload upload;
  private final Progress progress;
  private byte[] filling = new byte[ROOM];
  private byte[] spare = new byte[ROOM];
  private int length;
  private int records;
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(null);

  private Chunks(Upload upload, Progress progress) {
    this.upload = upload;
    this.progress = progress;
  }

  static void send(List<RecordFile> files, Upload upload, Progress progress) throws IOException {
    var chunks = new Chunks(upload, progress);
    try {
      for (var file : files) {
        file.forEach(chunks::add);
        chunks.flush(); // So that a resumed batch may be given further files.
      }
      chunks.awaitInFlight();
    } catch (UncheckedIOException failure) {
      throw new IOException(String.valueOf(failure.getMessage()), failure);
    }
  }

  /// A chunk is an array, because among lines a first record that is an array would be unpacked.
  private void add(Bytes payload) {
    filling[length++] = (byte) (records++ == 0 ? '[' : ',');
    System.arraycopy(payload.array(), payload.offset(), filling, length, payload.length());
    length += payload.length();
    if (length >= FULL_BYTES || records == FULL_RECORDS) {
      flush();
    }
  }

  private void flush() {
    if (records == 0) {
      return;
    }
    filling[length++] = ']';
    var chunk = new Bytes(filling, 0, length);
    int count = records;
    awaitInFlight();
    inFlight = CompletableFuture.runAsync(() -> send(chunk, count));
    filling = spare;
    spare = chunk.array();
    length = 0;
    records = 0;
  }

  private void send(Bytes chunk, int count) {
    try {
      upload.send(chunk);
      progress.advance(count);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure.getMessage(), failure);
    }
  }

  private void awaitInFlight() {
    try {
      inFlight.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }
}
