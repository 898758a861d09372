package weir.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import weir.fault.Problem;
import weir.value.Bytes;

/// Collects a request's body, within the route's limit, the memory budget and a deadline.
final class BodyReader {
  private static final Duration DEADLINE = Duration.ofMinutes(2);
  private static final int FIRST_CAPACITY = 1 << 20;

  private final HttpServerRequest request;
  private final int maxBytes;
  private final MemoryBudget.Share memory;
  private final CompletableFuture<Bytes> result = new CompletableFuture<>();
  private final long began = System.nanoTime();
  private long declaredLength = -1;
  private byte[] body = new byte[0];
  private int length;

  private BodyReader(HttpServerRequest request, int maxBytes, MemoryBudget.Share memory) {
    this.request = request;
    this.maxBytes = maxBytes;
    this.memory = memory;
  }

  /// Call it on the request's event loop.
  static CompletableFuture<Bytes> read(
      HttpServerRequest request, int maxBytes, MemoryBudget.Share memory) {
    return new BodyReader(request, maxBytes, memory).start();
  }

  private CompletableFuture<Bytes> start() {
    var declared = request.getHeader(io.vertx.core.http.HttpHeaders.CONTENT_LENGTH);
    if (declared != null) {
      declaredLength = Long.parseLong(declared);
      refuseOver(declaredLength);
    }
    if ("100-continue".equalsIgnoreCase(request.getHeader(io.vertx.core.http.HttpHeaders.EXPECT))) {
      request.response().writeContinue();
    }
    request.handler(this::append);
    request.exceptionHandler(_ ->
        result.completeExceptionally(
            new Problem(400, "incomplete_body", "The connection broke before the body ended.")));
    request.endHandler(_ -> result.complete(new Bytes(body, 0, length)));
    return result;
  }

  private void append(Buffer chunk) {
    if (result.isDone()) {
      return;
    }
    try {
      if (System.nanoTime() - began > DEADLINE.toNanos()) {
        throw new Problem(
            408,
            "body_too_slow",
            "The body took over two minutes to arrive. Send smaller requests.");
      }
      int needed = length + chunk.length();
      refuseOver(needed);
      if (needed > body.length) {
        grow(needed);
      }
      chunk.getBytes(body, length);
      length = needed;
    } catch (Problem refusal) {
      body = new byte[0];
      result.completeExceptionally(refusal);
    }
  }

  // Memory follows what has arrived, so a declared length alone holds little of it.
  private void grow(int needed) {
    long ceiling = declaredLength < 0 ? maxBytes : declaredLength;
    long roomy = Math.max(4L * needed, declaredLength < 0 ? 0 : FIRST_CAPACITY);
    int capacity = (int) Math.max(needed, Math.min(roomy, ceiling));
    memory.grow(capacity - body.length);
    body = Arrays.copyOf(body, capacity);
  }

  private void refuseOver(long bytes) {
    if (bytes > maxBytes) {
      throw new Problem(
          413,
          "request_too_large",
          "The body is over " + (maxBytes >> 20) + " MiB. Send it in smaller parts.");
    }
  }
}
