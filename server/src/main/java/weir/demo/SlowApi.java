package weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.Executors.newVirtualThreadPerTaskExecutor;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;

/// Other people's APIs, on loopback: a warehouse that takes as long for one order as for hundreds,
/// and a pager that is down now and then.
public final class SlowApi implements AutoCloseable {
  private static final Duration CALL = Duration.ofMillis(200);
  private static final Duration PAGER_UP = Duration.ofSeconds(100);
  private static final Duration PAGER_DOWN = Duration.ofSeconds(20);

  private record Answer(int status, String body) {
    static final Answer DONE = new Answer(200, "{}");
  }

  private final long startedNanos = System.nanoTime();
  private final HttpServer server;

  public SlowApi() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setExecutor(newVirtualThreadPerTaskExecutor());
    server.createContext("/", this::answer);
    server.start();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      var body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Uninterruptibles.sleepUninterruptibly(CALL);
      var answer = exchange.getRequestURI().getPath().equals("/pager") ? pager() : warehouse(body);
      exchange.sendResponseHeaders(answer.status, 0);
      exchange.getResponseBody().write(answer.body.getBytes(UTF_8));
    }
  }

  private static Answer warehouse(String orders) {
    return orders.contains(Orders.UNSERVED_COUNTRY)
        ? new Answer(422, "{\"error\":\"We do not ship to " + Orders.UNSERVED_COUNTRY + ".\"}")
        : Answer.DONE;
  }

  private Answer pager() {
    long intoCycle = (System.nanoTime() - startedNanos) % PAGER_UP.plus(PAGER_DOWN).toNanos();
    return intoCycle < PAGER_UP.toNanos()
        ? Answer.DONE
        : new Answer(503, "{\"error\":\"Down for maintenance.\"}");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
