package weir.bench.suite;

import static weir.bench.measure.Goal.S11;
import static weir.bench.measure.Side.sampleOf;
import static weir.bench.measure.Target.atMost;

import com.google.common.math.Quantiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import weir.bench.baseline.BareBroker;
import weir.bench.baseline.OneLine;
import weir.bench.measure.Check;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Command;
import weir.bench.rig.Lab;
import weir.bench.rig.Weir;

/// S11: how long the server and a client command take to start. The baselines get an ahead-of-time
/// cache if Weir does.
final class Startup {
  private final Lab lab;
  private final boolean cached = !"off".equals(System.getenv("WEIR_AOT"));

  Startup(Lab lab) {
    this.lab = lab;
  }

  void run() throws Exception {
    var cache = lab.path("broker.aot");
    if (cached) {
      startBroker("-XX:AOTCacheOutput=" + cache, lab.path("broker"));
    }
    var jvmOption = using(cache);
    servers("a new folder", jvmOption, () -> lab.path("weir-data"), () -> lab.path("broker"));
    var ours = lab.path("weir-data");
    var theirs = lab.path("broker");
    servers("a used folder", jvmOption, () -> ours, () -> theirs);
    clients();
  }

  private void servers(String what, String jvmOption, Supplier<Path> ours, Supplier<Path> theirs)
      throws Exception {
    var serve = new Side<>("Weir", _ -> startWeir(ours.get()));
    var broker = new Side<>("Bare embedded broker", _ -> startBroker(jvmOption, theirs.get()));
    lab.plan().interleave(List.of(serve, broker));
    var work = "`weir serve` until ready, in " + what;
    lab.report().add(S11, work, "ms", sampleOf(serve), sampleOf(broker), atMost(1.5));
  }

  private double startWeir(Path data) throws Exception {
    var watch = Stopwatch.start();
    var weir = Weir.serveFrom(lab, data);
    double millis = watch.millis();
    weir.store("hall", 1);
    weir.process().close();
    return millis;
  }

  private double startBroker(String jvmOption, Path data) throws Exception {
    var classPath = System.getProperty("java.class.path");
    var command =
        Command.java().with(jvmOption, "-cp", classPath, BareBroker.class.getName(), data);
    var watch = Stopwatch.start();
    try (var broker = command.start(lab, "broker")) {
      broker.await("^(ready)$");
      return watch.millis();
    }
  }

  private void clients() throws Exception {
    var cache = lab.path("one-line.aot");
    if (cached) {
      oneLine("-XX:AOTCacheOutput=" + cache).run();
    }
    var weir = Weir.serve(lab);
    weir.store("hall", 50);
    var latest = timed("`weir latest`", weir.command("latest", "hall"), "\"n\":49,");
    var query = timed("`weir query`", weir.command("query", "hall"), "\"n\":0,");
    var floor = timed("A JVM that prints one line", oneLine(using(cache)), "ready");
    lab.plan().interleave(List.of(latest, query, floor));
    for (var sample : List.of(sampleOf(latest), sampleOf(query))) {
      lab.report().add(S11, sample.name(), "ms", sample, sampleOf(floor), atMost(6));
    }
  }

  /// With the options that the launcher gives a client.
  private static Command oneLine(String jvmOption) {
    return Command.jdk("java")
        .with(jvmOption, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
        .with("-cp", Lab.ROOT.resolve("bench/target/weir-bench.jar"), OneLine.class.getName());
  }

  private String using(Path cache) {
    Check.that(!cached || Files.exists(cache), "The baseline got no ahead-of-time cache");
    return cached ? "-XX:AOTCache=" + cache : "-Xshare:auto";
  }

  private Side<Double> timed(String name, Command command, String wanted) {
    int runs = lab.plan().pick(1, 5, 20);
    return new Side<>(
        name,
        _ -> {
          var millis = new ArrayList<Double>();
          for (int i = 0; i < runs; i++) {
            var watch = Stopwatch.start();
            var output = command.run();
            millis.add(watch.millis());
            Check.that(output.contains(wanted), name + " printed " + output);
          }
          return Quantiles.median().compute(millis);
        });
  }
}
