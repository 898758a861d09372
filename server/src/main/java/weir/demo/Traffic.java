package weir.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import weir.concurrent.Chore;
import weir.value.Json;

/// Sends sample records to a Weir over HTTP, a few at each tick.
public final class Traffic {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final int TICKS_PER_READING = 4;
  private static final int TICKS_PER_RETRY = 25;
  private static final int TICKS_PER_BURST = 200;

  /// A sale: orders come faster than the warehouse could take them one by one.
  private static final int BURST_STARTS = 40;

  private static final int BURST_ENDS = 60;
  private static final int BURST_ORDERS_PER_TICK = 150;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Random random = new Random();
  private final Sensors sensors = new Sensors(random);
  private final Orders orders = new Orders(random);
  private final WebLogs logs = new WebLogs(random);
  private final URI weir;
  private final InstantSource clock;
  private long ticks;

  private Traffic(URI weir, InstantSource clock) {
    this.weir = weir;
    this.clock = clock;
  }

  /// Sends the last day's readings, so that there is something to chart, and then goes on until the
  /// result is closed.
  public static Chore start(URI weir, InstantSource clock) {
    var traffic = new Traffic(weir, clock);
    traffic.send(traffic.request(traffic.sensors.dayBefore(clock.instant())));
    return Chore.every(TICK, "sending sample records", traffic::tick);
  }

  private void tick() {
    var now = clock.instant();
    long phase = ticks % TICKS_PER_BURST;
    boolean burst = phase >= BURST_STARTS && phase < BURST_ENDS;
    var samples =
        Stream.of(
                ticks % TICKS_PER_READING == 0 ? sensors.readings(now) : List.<Sample>of(),
                orders.next(burst ? BURST_ORDERS_PER_TICK : random.nextInt(2), now),
                logs.next(random.nextInt(10, 30), now))
            .flatMap(List::stream)
            .toList();
    var request = request(samples);
    send(request);
    // As a sender does whose reply got lost. The copies settle as duplicates.
    if (++ticks % TICKS_PER_RETRY == 0) {
      send(request);
    }
  }

  private HttpRequest request(List<Sample> samples) {
    var body = Json.write(samples.stream().map(Sample::toJson).toList());
    return HttpRequest.newBuilder(weir.resolve("/api/ingestion"))
        .header("Idempotency-Key", UUID.randomUUID().toString())
        .header("Prefer", "return=minimal")
        .POST(HttpRequest.BodyPublishers.ofByteArray(body.toArray()))
        .build();
  }

  private void send(HttpRequest request) {
    try {
      var response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 202) {
        throw new IOException("Weir refused the sample records: " + response.body());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
