package weir.bench.rig;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Someone's API, which takes the same time over any call: a record, or an array of them.
public final class SlowApi implements AutoCloseable {
  private final HttpServer server;
  private final Duration callTime;
  private volatile Arrivals arrivals = new Arrivals(0);

  public SlowApi(Duration callTime) throws IOException {
    this.callTime = callTime;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/", this::answer);
    server.start();
  }

  public Http http() {
    return Http.local(server.getAddress().getPort());
  }

  /// A pipeline file that delivers the source `orders` here, in order for each device.
  public String pipeline(int concurrency, int maxRecords) {
    return """
    sources:
      orders: {key: deviceId}
    deliveries:
      api:
        sources: [orders]
        url: %1$s/one
        bulk: {url: "%1$s/bulk", max-records: %2$d}
        concurrency: %3$d
    """
        .formatted(http().base(), maxRecords, concurrency);
  }

  /// From now on, expects sensor records 0 to `count - 1`.
  public Arrivals expect(int count) {
    var expected = new Arrivals(count);
    arrivals = expected;
    return expected;
  }

  private void answer(HttpExchange call) throws IOException {
    try (call) {
      long began = System.nanoTime();
      var tally = arrivals;
      var body = JsonMapper.shared().readTree(call.getRequestBody());
      var records = body.isArray() ? body.valueStream() : Stream.of(body);
      var numbers = records.mapToInt(SlowApi::number).toArray();
      tally.arrived(began, numbers);
      Uninterruptibles.sleepUninterruptibly(callTime.minusNanos(System.nanoTime() - began));
      call.sendResponseHeaders(204, -1);
      tally.answered(numbers.length);
    }
  }

  private static int number(JsonNode record) {
    return record.at("/payload/n").asInt(-1);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
