package weir.bench.suite;

import static weir.bench.measure.Goal.S12;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Target.atMost;

import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import weir.bench.measure.Check;
import weir.bench.measure.Round;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Lab;
import weir.bench.rig.Shape;
import weir.bench.rig.SlowApi;
import weir.bench.rig.Weir;

/// S12: two embedded Weirs do the same work round after round, one of them ten times as much.
final class Growth {
  /// Does the work at one size, and returns the seconds that count.
  private interface Work {
    double run(Weir weir, SlowApi api, int size, Round round) throws Exception;
  }

  private record Cost(double seconds, double peakMegabytes, double retainedMegabytes) {}

  private Growth() {}

  static void run(Lab lab) throws Exception {
    var plan = lab.plan();
    compare(lab, "records", plan.pick(500, 70_000, 1_000_000), Growth::records);
    compare(lab, "sources", plan.pick(20, 1_000, 10_000), Growth::sources);
    compare(lab, "dead letters", plan.pick(100, 10_000, 100_000), Growth::deadLetters);
    compare(
        lab,
        "records waiting for delivery",
        plan.pick(200, 25_000, 500_000),
        (weir, api, size, _) -> Delivery.drain(weir, api, size));
  }

  private static double records(Weir weir, SlowApi api, int size, Round round) throws Exception {
    var watch = Stopwatch.start();
    weir.store("hall", size);
    return watch.seconds();
  }

  private static double sources(Weir weir, SlowApi api, int size, Round round) throws Exception {
    var prefix = "round" + round.number() + "-";
    var watch = Stopwatch.start();
    weir.load(
        size * 10, 1_000, "stored", n -> Weir.envelope(prefix + n % size, Shape.SENSOR.json(n)));
    double seconds = watch.seconds();
    long known = weir.http().get("/api/status").required("sources").longValue();
    Check.equal("Sources", known, size * (round.number() + 1L));
    return seconds;
  }

  private static double deadLetters(Weir weir, SlowApi api, int size, Round round)
      throws Exception {
    var watch = Stopwatch.start();
    weir.load(size, 1_000, "deadLettered", _ -> Weir.envelope("broken", "{\"temp\":null}"));
    var groups = weir.http().get("/api/dead-letters/groups");
    double seconds = watch.seconds();
    long open = groups.requiredAt("/groups/0/count").longValue();
    Check.equal("Open dead letters", open, size * (round.number() + 1L));
    return seconds;
  }

  private static void compare(Lab lab, String what, int size, Work work) throws Exception {
    try (var part = lab.annex(what.replace(' ', '-'))) {
      var usual = side(part, count(size) + " a round", size, work);
      var tenfold = side(part, "Tenfold", size * 10, work);
      lab.plan().interleave(List.of(usual, tenfold));
      var label = count(size * 10L) + " " + what + " a round";
      add(lab, label, "s", Cost::seconds, tenfold, usual, 11);
      add(lab, label, "peak MB", Cost::peakMegabytes, tenfold, usual, 1.2);
      add(lab, label, "retained heap MB", Cost::retainedMegabytes, tenfold, usual, 1.2);
    }
  }

  private static Side<Cost> side(Lab lab, String name, int size, Work work) throws Exception {
    var api = lab.own(new SlowApi(Duration.ZERO));
    var weir = Weir.serve(lab, "--pipeline", lab.file("pipeline.yaml", api.pipeline(4, 500)));
    var process = weir.process();
    return new Side<>(
        name,
        round ->
            new Cost(
                work.run(weir, api, size, round),
                process.peakMegabytes(),
                process.retainedMegabytes()));
  }

  private static void add(
      Lab lab,
      String work,
      String unit,
      ToDoubleFunction<Cost> figure,
      Side<Cost> tenfold,
      Side<Cost> usual,
      double bound)
      throws Exception {
    lab.report().add(S12, work, unit, tenfold.sample(figure), usual.sample(figure), atMost(bound));
  }
}
