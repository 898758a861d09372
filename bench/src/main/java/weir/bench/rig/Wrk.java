package weir.bench.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.measure.Check;

/// Load from `wrk`, which takes little of the cores that it shares with the server.
public final class Wrk {
  public record Result(
      long requests, long failed, double seconds, double medianMillis, double p99Millis) {
    public double rate() {
      return requests / seconds;
    }
  }

  private final List<Object> arguments;

  private Wrk(Object... arguments) {
    this.arguments = List.of(arguments);
  }

  /// Posts these to the ingestion route in turn. Each must be accepted.
  public static Wrk posting(Lab lab, List<String> bodies) throws IOException {
    var requests = bodies.stream().map(body -> "/api/ingestion\t" + body).toList();
    return new Wrk(lab.file("requests", String.join("\n", requests)), 202);
  }

  /// Every reply must equal the file, and come from the cache or not, as asked.
  public static Wrk getting(Lab lab, String path, Path reply, boolean cached) throws IOException {
    return new Wrk(lab.file("requests", path), 200, cached ? "hit" : "miss", reply);
  }

  public Result run(Http server, int connections, int seconds)
      throws IOException, InterruptedException {
    var output =
        Command.of("wrk", "--threads", 1, "--connections", connections, "--duration", seconds)
            .with("--timeout", 60, "--script", Lab.ROOT.resolve("bench/load.lua"), server.base())
            .with("--")
            .with(arguments.toArray())
            .run();
    var result = JsonMapper.shared().readValue(output.lines().toList().getLast(), Result.class);
    Check.equal("Requests that failed or got a wrong reply", result.failed(), 0);
    // What is slower than the round still gets its figure.
    return result.requests() > 0 ? result : run(server, connections, seconds * 2);
  }
}
