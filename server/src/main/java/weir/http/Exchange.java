package weir.http;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.access.Keys;

/// Takes one request from its headers to the end of its reply.
final class Exchange {
  private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

  /// How long a client may go on sending a body that was refused. Closing at once would lose the
  /// reply.
  private static final Duration DRAIN = Duration.ofSeconds(10);

  /// How long a large reply may lie unread while memory is short.
  private static final Duration UNREAD = Duration.ofSeconds(5);

  /// What all exchanges of one server share.
  record Shared(
      HostGuard guard,
      Router router,
      Keys keys,
      MemoryBudget budget,
      Connections connections,
      HttpServer.Observer observer) {}

  private final Shared shared;
  private final HttpServerRequest raw;
  private final Context eventLoop;
  private final MemoryBudget.Share memory;
  private final Connections.Turn turn;
  private final long began = System.nanoTime();
  private @Nullable Route route;

  Exchange(Shared shared, HttpServerRequest raw, Context eventLoop) {
    this.shared = shared;
    this.raw = raw;
    this.eventLoop = eventLoop;
    this.memory = shared.budget.share();
    this.turn = shared.connections.turnOn(raw.connection());
    turn.toClient();
  }

  void begin() {
    if (raw.response().writeQueueFull()) {
      awaitReaderOfEarlierReplies();
      return;
    }
    CompletableFuture<Reply> reply;
    try {
      reply = answer();
    } catch (RuntimeException refusal) {
      reply = CompletableFuture.failedFuture(refusal);
    }
    var _ =
        reply.whenCompleteAsync(
            (answer, failure) -> send(failure == null ? answer : ProblemReplies.of(failure)),
            this::onEventLoop);
  }

  // A client that sends requests without reading the replies would have them pile up.
  private void awaitReaderOfEarlierReplies() {
    raw.pause();
    raw.response()
        .drainHandler(_ -> {
          raw.response().drainHandler(null);
          raw.resume();
          begin();
        });
  }

  private CompletableFuture<Reply> answer() {
    shared.guard.check(raw);
    var target = Target.of(requireNonNullElse(raw.path(), "/"), raw.query());
    var match = shared.router.match(raw.method().name(), target.segments());
    var found = match.route();
    route = found;
    var request = new Request(raw, match.pathParameters(), target.parameters(), memory);
    var admitted = admit(found, request);
    if (admitted.isDone()) {
      return admitted.thenCompose(_ -> handle(found, request));
    }
    raw.pause();
    return admitted
        .whenCompleteAsync((_, _) -> raw.resume(), this::onEventLoop)
        .thenCompose(_ -> handle(found, request));
  }

  private CompletableFuture<Request> admit(Route route, Request request) {
    return route
        .isKeyless(request)
        .thenCombine(
            shared.keys.keyring(),
            (keyless, keyring) -> {
              if (!keyless || (!route.isOpen() && keyring.knows(request.header("Authorization")))) {
                request.setCaller(keyring.identify(request.header("Authorization")));
                Optional.ofNullable(route.scope()).ifPresent(request.caller()::require);
              }
              if (!route.ignoresOtherParameters()) {
                request.refuseParametersBeyond(route.declaredParameters());
              }
              return request;
            });
  }

  private CompletableFuture<Reply> handle(Route route, Request request) {
    route.passGate();
    var body = route.declaredBody();
    if (body == null) {
      turn.toWeir();
      return route.handler().handle(request);
    }
    return new BodyReader(raw, eventLoop.owner(), shared.budget, memory, body.maxBytes())
        .read(route.growth())
        .thenCompose(bytes -> {
          turn.toWeir();
          request.setBody(bytes);
          return route.handler().handle(request);
        });
  }

  private void onEventLoop(Runnable task) {
    eventLoop.runOnContext(_ -> task.run());
  }

  void send(Reply reply) {
    memory.release();
    shared.observer.answered(route, reply.status(), System.nanoTime() - began);
    if (raw.response().closed()) {
      return;
    }
    switch (reply.content()) {
      case Reply.Whole(var bytes) -> {
        writeHead(reply);
        var written =
            raw.response()
                .end(
                    Buffer.buffer(bytes.length())
                        .appendBytes(bytes.array(), bytes.offset(), bytes.length()));
        turn.toClient();
        if (bytes.length() > MemoryBudget.SMALL && !written.isComplete()) {
          holdUntil(written, bytes.length());
        }
        if (!raw.isEnded()) {
          abandonBody();
        }
      }
      case Reply.Streamed _ when raw.method().name().equals("HEAD") -> {
        writeHead(reply);
        raw.response().end();
        turn.toClient();
      }
      case Reply.Streamed writer -> Thread.startVirtualThread(() -> stream(reply, writer));
    }
  }

  private void holdUntil(Future<?> written, int bytes) {
    var unread = shared.budget.share();
    unread.hold(bytes);
    long timer =
        eventLoop
            .owner()
            .setPeriodic(
                UNREAD.toMillis(),
                _ -> {
                  if (shared.budget.isShort()) {
                    shared.connections.cut(raw.connection());
                  }
                });
    written.onComplete(_ -> {
      eventLoop.owner().cancelTimer(timer);
      unread.release();
    });
  }

  private void abandonBody() {
    long timer = eventLoop.owner().setTimer(DRAIN.toMillis(), _ -> raw.connection().close());
    raw.handler(null).endHandler(_ -> eventLoop.owner().cancelTimer(timer));
  }

  private void writeHead(Reply reply) {
    var response = raw.response().setStatusCode(reply.status());
    reply.headers().forEach(response::putHeader);
    response.putHeader("X-Content-Type-Options", "nosniff");
  }

  private void stream(Reply reply, Reply.Streamed writer) {
    var out = new ReplyStream(raw.response(), () -> writeHead(reply));
    try {
      writer.writeTo(out);
      out.flush();
      turn.toClient();
      raw.response().end();
    } catch (Throwable failure) {
      if (!out.hasBegun()) {
        onEventLoop(() -> send(ProblemReplies.of(failure)));
        return;
      }
      if (!raw.response().closed()) {
        LOG.warn("Broke off a reply: {}", failure.toString());
      }
      // A clean end would pass a part off as the whole.
      turn.toClient();
      raw.connection().close();
    }
  }
}
