package weir.demo;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import weir.value.Json;

/// A web shop's requests, with health checks that nobody wants to keep. A failed one is an alert.
record WebLogs(Random random) {
  private record Page(String path, double usualMillis) {}

  private static final List<Page> PAGES =
      List.of(
          new Page("/", 18),
          new Page("/products", 45),
          new Page("/search", 120),
          new Page("/checkout", 210),
          new Page("/healthz", 1));

  List<Sample> next(int count, Instant at) {
    return Stream.generate(() -> request(at)).limit(count).toList();
  }

  private Sample request(Instant at) {
    var page = PAGES.get(random.nextInt(PAGES.size()));
    boolean failed = random.nextInt(100) == 0;
    return new Sample(
        failed ? "alerts" : "logs-web",
        Json.object(
            "at",
            at,
            "path",
            page.path,
            "status",
            failed ? 500 : 200,
            "millis",
            Math.round(page.usualMillis * Math.exp(random.nextGaussian(0, 0.4))),
            "ip",
            "203.0.113." + random.nextInt(1, 255)));
  }
}
