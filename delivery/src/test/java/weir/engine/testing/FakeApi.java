package weir.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.Executors.newVirtualThreadPerTaskExecutor;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import weir.value.Bytes;
import weir.value.Json;

/// Someone's HTTP API on loopback, which answers as it is told and remembers every call.
public final class FakeApi implements AutoCloseable {
  static {
    // Otherwise a reply with a body waits 40 ms for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /// A request, whose `path` includes the query and is still encoded.
  public record Call(String method, String path, Headers headers, String body) {
    public Object json() {
      return Json.read(Bytes.utf8(body));
    }

    /// The items of a bulk body, or else the one record.
    public List<Map<?, ?>> records() {
      var json = json();
      return (json instanceof List<?> list ? list : List.of(json))
          .stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
    }
  }

  /// A reply, whose body never ends if it `stalls`.
  public record Answer(int status, String body, Map<String, String> headers, boolean stalls) {
    public static final Answer OK = of(200);

    public static Answer of(int status) {
      return of(status, "");
    }

    public static Answer of(int status, String body) {
      return new Answer(status, body, Map.of(), false);
    }

    public Answer with(String header, String value) {
      return new Answer(status, body, Map.of(header, value), stalls);
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = newVirtualThreadPerTaskExecutor();
  private final List<Call> calls = new ArrayList<>();
  private final List<Call> taken = new ArrayList<>();
  private volatile Function<Call, Answer> behaviour = _ -> Answer.OK;
  private volatile Duration callTime = Duration.ZERO;

  public FakeApi() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  public void answer(Function<Call, Answer> behaviour) {
    this.behaviour = behaviour;
  }

  public void takeForEachCall(Duration time) {
    callTime = time;
  }

  public synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  /// The calls that were answered with 2xx.
  public synchronized List<Call> taken() {
    return List.copyOf(taken);
  }

  public List<Map<?, ?>> takenRecords() {
    return taken().stream().flatMap(call -> call.records().stream()).toList();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      var call =
          new Call(
              exchange.getRequestMethod(),
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      var answer = behaviour.apply(call);
      synchronized (this) {
        calls.add(call);
        if (answer.status() / 100 == 2 && !answer.stalls()) {
          taken.add(call);
        }
      }
      Thread.sleep(callTime);
      answer.headers().forEach(exchange.getResponseHeaders()::add);
      var body = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(
          answer.status(), answer.stalls() ? 0 : body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
      if (answer.stalls()) {
        exchange.getResponseBody().flush();
        Thread.sleep(Duration.ofHours(1));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
