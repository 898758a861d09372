package weir.http;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import weir.fault.Problem;
import weir.value.Bytes;

/// Collects a request's body, within the route's limit, the memory budget and a deadline. It runs
/// on the request's event loop.
final class BodyReader {
  private static final Duration DEADLINE = Duration.ofMinutes(2);

  /// A body that is slower than this gives way when memory is short.
  private static final int MIN_BYTES_A_SECOND = 64 << 10;

  private final HttpServerRequest request;
  private final Vertx vertx;
  private final MemoryBudget budget;
  private final MemoryBudget.Share memory;
  private final int maxBytes;
  private final CompletableFuture<Bytes> result = new CompletableFuture<>();
  private final long began = System.nanoTime();
  private long declaredLength = -1;
  private byte[] body = new byte[0];
  private int length;
  private boolean watched;
  private int lengthAtLastLook;

  BodyReader(
      HttpServerRequest request,
      Vertx vertx,
      MemoryBudget budget,
      MemoryBudget.Share memory,
      int maxBytes) {
    this.request = request;
    this.vertx = vertx;
    this.budget = budget;
    this.memory = memory;
    this.maxBytes = maxBytes;
  }

  /// Takes the bytes of memory that answering is likely to need for each byte of the body.
  CompletableFuture<Bytes> read(int growth) {
    var declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (declared != null) {
      declaredLength = Long.parseLong(declared);
      refuseOver(declaredLength);
      memory.requireRoomFor(declaredLength * (1 + growth));
    }
    if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
      request.response().writeContinue();
    }
    request.handler(this::append);
    request.exceptionHandler(_ ->
        refuse(new Problem(400, "incomplete_body", "The connection broke before the body ended.")));
    request.endHandler(_ -> result.complete(new Bytes(body, 0, length)));
    return result.thenApply(whole -> {
      memory.setAside((long) growth * whole.length());
      return whole;
    });
  }

  private void append(Buffer chunk) {
    if (result.isDone()) {
      return;
    }
    try {
      int needed = length + chunk.length();
      refuseOver(needed);
      if (needed > body.length) {
        grow(needed);
      }
      chunk.getBytes(body, length);
      length = needed;
    } catch (Problem refusal) {
      refuse(refusal);
    }
    if (!watched && length != declaredLength) {
      watched = true;
      long timer = vertx.setPeriodic(1000, _ -> lookAtProgress());
      var _ = result.whenComplete((_, _) -> vertx.cancelTimer(timer));
    }
  }

  // Memory follows what has arrived, so a declared length alone holds none of it.
  private void grow(int needed) {
    long roomy =
        declaredLength < 0
            ? Math.min(2L * needed, maxBytes)
            : Math.min(8L * needed, declaredLength);
    int capacity = (int) Math.max(needed, roomy);
    memory.spend(capacity - body.length);
    body = Arrays.copyOf(body, capacity);
  }

  private void lookAtProgress() {
    if (System.nanoTime() - began > DEADLINE.toNanos()) {
      refuse(
          new Problem(
              408,
              "body_too_slow",
              "The body took over two minutes to arrive. Send smaller requests."));
    } else if (length - lengthAtLastLook < MIN_BYTES_A_SECOND && budget.isShort()) {
      refuse(
          new Problem(
              429,
              "overloaded",
              "The body came slowly while Weir was busy, so it took nothing of it. Send it again shortly."));
    }
    lengthAtLastLook = length;
  }

  private void refuse(Problem refusal) {
    body = new byte[0];
    result.completeExceptionally(refusal);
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
