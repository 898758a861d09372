package weir.bench.rig;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weir.bench.measure.Check;

/// A running `weir serve`, started by the launcher as a user would start it.
public record Weir(Child process, Http http, Path data) {
  public static Weir serve(Lab lab, Object... options) throws IOException, InterruptedException {
    return serveFrom(lab, lab.path("weir-data"), options);
  }

  public static Weir serveFrom(Lab lab, Path data, Object... options)
      throws IOException, InterruptedException {
    var jvm = new ArrayList<>(Command.JVM_OPTIONS);
    if (lab.plan().profile()) {
      jvm.add(lab.own(new Profile(lab.log("weir.jfr"))).jvmOption());
    }
    var process =
        launcher("serve", "--port", 0, "--data", data)
            .with(options)
            .variable("WEIR_JAVA_OPTS", String.join(" ", jvm))
            .start(lab, "weir");
    var address = URI.create(process.await("ready at (\\S+)\\n"));
    return new Weir(process, new Http(address), data);
  }

  private static Command launcher(Object... words) {
    return Command.of(Lab.ROOT.resolve("weir"))
        .with(words)
        .variable("JAVA_HOME", System.getProperty("java.home"));
  }

  /// A client command aimed at this server.
  public Command command(Object... words) {
    return launcher(words).with("--url", http.base());
  }

  public static String envelope(String source, String payload) {
    return "{\"source\":\"" + source + "\",\"payload\":" + payload + "}";
  }

  /// Posts envelopes 0 to `count - 1` in order, and waits until they have all met `fate`.
  public void load(int count, int perRequest, String fate, IntFunction<String> envelope)
      throws Exception {
    long before = total(fate);
    for (int from = 0; from < count; from += perRequest) {
      var numbers = IntStream.range(from, Math.min(count, from + perRequest));
      http.post("/api/ingestion", numbers.mapToObj(envelope).collect(joining("\n")));
    }
    Check.reaches(fate, () -> total(fate), before + count);
  }

  /// Stores sensor records 0 to `count - 1`.
  public void store(String source, int count) throws Exception {
    load(count, 5_000, "stored", n -> envelope(source, Shape.SENSOR.json(n)));
  }

  public long total(String fate) throws IOException, InterruptedException {
    process.requireAlive();
    return http.get("/api/status").required("counts").required(fate).longValue();
  }
}
