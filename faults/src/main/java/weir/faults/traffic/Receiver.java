package weir.faults.traffic;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import weir.faults.history.History;
import weir.faults.history.Sent;

/// The API that Weir delivers to. It takes everything, and remembers the order.
public final class Receiver implements AutoCloseable {
  private final HttpServer server;
  private final List<History.Copy> arrivals = new ArrayList<>();
  private final Set<Long> tags = new HashSet<>();

  public Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 128);
    server.createContext("/", this::take);
    server.setExecutor(Thread::startVirtualThread);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void take(HttpExchange exchange) throws IOException {
    try (exchange) {
      var body = Payloads.JSON.readTree(exchange.getRequestBody().readAllBytes());
      note((body.isArray() ? body.valueStream() : Stream.of(body)).map(Payloads::copyOf).toList());
      exchange.sendResponseHeaders(204, -1);
    }
  }

  private synchronized void note(List<History.Copy> copies) {
    arrivals.addAll(copies);
    copies.forEach(copy -> tags.add(copy.tag()));
  }

  synchronized boolean has(Sent record) {
    return tags.contains(record.tag());
  }

  synchronized int distinctRecords() {
    return tags.size();
  }

  synchronized List<History.Copy> arrivals() {
    return List.copyOf(arrivals);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
