package weir.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Uninterruptibles;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/// Sends a streamed reply from a virtual thread, no faster than the client reads it.
final class ReplyStream extends OutputStream {
  private static final int CHUNK_BYTES = 64 << 10;
  private static final Duration MAX_STALL = Duration.ofMinutes(10);

  private final HttpServerResponse response;
  private final Runnable writeHead;
  private Buffer chunk = Buffer.buffer(0);
  private CompletableFuture<?> lastWrite = completedFuture(true);
  private boolean begun;

  ReplyStream(HttpServerResponse response, Runnable writeHead) {
    this.response = response;
    this.writeHead = writeHead;
  }

  /// Whether the status has been sent, so that it is too late for a problem reply.
  boolean hasBegun() {
    return begun;
  }

  @Override
  public void write(int b) throws IOException {
    chunk.appendByte((byte) b);
    flushIfFull();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    chunk.appendBytes(bytes, offset, length);
    flushIfFull();
  }

  private void flushIfFull() throws IOException {
    if (chunk.length() >= CHUNK_BYTES) {
      flush();
    }
  }

  /// Hands over what was written, once the chunk before it has left.
  @Override
  public void flush() throws IOException {
    if (!begun) {
      begun = true;
      writeHead.run();
      response.setChunked(true);
    }
    try {
      Uninterruptibles.getUninterruptibly(lastWrite, MAX_STALL);
      lastWrite = response.write(chunk).toCompletionStage().toCompletableFuture();
    } catch (ExecutionException | TimeoutException | IllegalStateException gone) {
      throw new IOException("The client has stopped reading", gone);
    }
    chunk = Buffer.buffer(chunk.length());
  }
}
