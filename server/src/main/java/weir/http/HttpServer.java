package weir.http;

import com.google.common.base.Throwables;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Context;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.access.Keys;
import weir.fault.BadSetup;
import weir.fault.Problem;

/// Listens for HTTP, and hands each request to its route.
public final class HttpServer implements AutoCloseable {
  /// Long enough for a `where` with a long list in it.
  private static final int MAX_URL_BYTES = 64 << 10;

  /// Longer than most load balancers wait, so that they are the ones to close an idle connection.
  private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(11);

  private static final Duration GRACE = Duration.ofSeconds(5);

  /// Hears of each reply, on an event loop.
  public interface Observer {
    /// The route is null if none fitted.
    void answered(@Nullable Route route, int status, long nanos);
  }

  private final int eventLoops = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
  private final List<io.vertx.core.http.HttpServer> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final HttpSettings settings;
  private final Vertx vertx;

  public HttpServer(HttpSettings settings) {
    this.settings = settings;
    this.vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(eventLoops)
                .setFileSystemOptions(
                    new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
  }

  /// Starts to answer, and returns the port.
  public int listen(List<Route> routes, Keys keys, Observer observer) {
    long heap = Runtime.getRuntime().maxMemory();
    var shared =
        new Exchange.Shared(
            new HostGuard(settings),
            new Router(routes),
            keys,
            new MemoryBudget(heap),
            new Connections(heap),
            observer);
    Supplier<Deployable> listener = () -> context -> listen(shared, context);
    try {
      vertx.deployVerticle(listener, new DeploymentOptions().setInstances(eventLoops)).await();
    } catch (Exception failure) {
      throw new BadSetup(
          "Cannot listen on port "
              + settings.port()
              + ": "
              + Throwables.getRootCause(failure).getMessage(),
          failure);
    }
    return listeners.getFirst().actualPort();
  }

  private Future<?> listen(Exchange.Shared shared, Context eventLoop) {
    var listener =
        vertx
            .createHttpServer(options())
            .connectionHandler(shared.connections()::add)
            .requestHandler(request -> new Exchange(shared, request, eventLoop).begin())
            .invalidRequestHandler(
                request -> refuseUnreadable(new Exchange(shared, request, eventLoop), request))
            .exceptionHandler(_ -> {});
    listeners.add(listener);
    // To Vert.x, a negative port is one free port that all listeners share.
    return listener.listen(
        settings.port() == 0 ? -1 : settings.port(), settings.host().getHostAddress());
  }

  private static void refuseUnreadable(Exchange exchange, HttpServerRequest request) {
    var problem =
        request.decoderResult().cause() instanceof TooLongHttpLineException
            ? new Problem(414, "url_too_long", "The URL is over 64 KiB.")
            : new Problem(
                400,
                "bad_request",
                "This is not a well-formed HTTP request, or its headers are too large.");
    exchange.send(ProblemReplies.of(problem));
    request.connection().close();
  }

  private HttpServerOptions options() {
    var options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false)
            .setMaxInitialLineLength(MAX_URL_BYTES)
            .setMaxHeaderSize(32 << 10)
            .setMaxChunkSize(64 << 10)
            .setIdleTimeout((int) IDLE_TIMEOUT.toSeconds());
    settings
        .tls()
        .ifPresent(tls ->
            options
                .setSsl(true)
                .setKeyCertOptions(
                    new PemKeyCertOptions()
                        .setCertPath(tls.certificate().toString())
                        .setKeyPath(tls.key().toString())));
    return options;
  }

  /// Stops listening, and gives requests in flight a few seconds to finish.
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    Future.join(
            listeners.stream()
                .map(listener -> listener.shutdown(GRACE.toSeconds(), TimeUnit.SECONDS))
                .toList())
        .eventually(vertx::close)
        .otherwiseEmpty()
        .toCompletionStage()
        .toCompletableFuture()
        .completeOnTimeout(null, GRACE.toSeconds() + 1, TimeUnit.SECONDS)
        .join();
  }
}
