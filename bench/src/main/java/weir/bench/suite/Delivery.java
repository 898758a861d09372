package weir.bench.suite;

import static weir.bench.measure.Goal.S10;
import static weir.bench.measure.Goal.S9;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Side.sampleOf;
import static weir.bench.measure.Target.NONE;
import static weir.bench.measure.Target.atLeast;
import static weir.bench.measure.Target.atMost;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import weir.bench.baseline.Forwarder;
import weir.bench.measure.Sample;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Envelopes;
import weir.bench.rig.Feed;
import weir.bench.rig.Kafka;
import weir.bench.rig.Lab;
import weir.bench.rig.Shape;
import weir.bench.rig.SlowApi;
import weir.bench.rig.Weir;
import weir.log.kafka.BrokerNode;

/// S9 and S10: an embedded Weir delivering to a slow API. The baselines read topics of their own on
/// the same broker, and may have as many calls in flight.
final class Delivery {
  private static final Duration CALL_TIME = Duration.ofMillis(100);
  private static final Duration BATCH_WAIT = Duration.ofMillis(500);
  private static final int CONCURRENCY = 4;
  private static final int BATCH = 500;
  private static final String SINGLES = "One-by-one consumers";
  private static final String BATCHES = "Fixed batchers, 500 records or 500 ms";

  private final Lab lab;
  private final SlowApi api;
  private final Weir weir;
  private final Feed feed;

  Delivery(Lab lab) throws Exception {
    this.lab = lab;
    api = lab.own(new SlowApi(CALL_TIME));
    int port = BrokerNode.freePorts(1).getFirst();
    var pipeline = lab.file("pipeline.yaml", api.pipeline(CONCURRENCY, BATCH));
    weir = Weir.serve(lab, "--pipeline", pipeline, "--kafka-port", port);
    var kafka = new Kafka("127.0.0.1:" + port);
    kafka.create("singles", CONCURRENCY);
    kafka.create("batches", CONCURRENCY);
    lab.own(new Forwarder(kafka, "singles", CONCURRENCY, api.http(), 1, Duration.ZERO));
    lab.own(new Forwarder(kafka, "batches", CONCURRENCY, api.http(), BATCH, BATCH_WAIT));
    feed = lab.own(new Feed(kafka));
  }

  void run() throws Exception {
    if (lab.plan().wants(S9)) {
      backlog(lab.plan().pick(2_000, 80_000, 500_000));
    }
    if (lab.plan().wants(S10)) {
      alone(lab.plan().pick(2, 15, 50));
    }
  }

  /// Lets `count` records pile up for Weir's delivery, and returns the seconds that they take to
  /// leave.
  static double drain(Weir weir, SlowApi api, int count) throws Exception {
    weir.http().post("/api/deliveries/api/pause", "");
    var arrivals = api.expect(count);
    weir.store("orders", count);
    weir.http().post("/api/deliveries/api/resume", "");
    return arrivals.drainSeconds();
  }

  private void backlog(int count) throws Exception {
    var ours = new Side<>("Weir", _ -> count / drain(weir, api, count));
    var singles = new Side<>(SINGLES, _ -> forward("singles", 10 * CONCURRENCY));
    var batches = new Side<>(BATCHES, _ -> forward("batches", count));
    lab.plan().interleave(List.of(ours, singles, batches));
    var limit = Sample.fixed("The API's limit", CONCURRENCY * BATCH * 1e3 / CALL_TIME.toMillis());
    var work = "Deliver " + count(count) + " waiting records, 4 calls of 500 at a time";
    lab.report().add(S9, work, "records/s", sampleOf(ours), limit, atLeast(0.9));
    lab.report().add(S9, work, "records/s", sampleOf(ours), sampleOf(singles), NONE);
    lab.report().add(S9, work, "records/s", sampleOf(ours), sampleOf(batches), NONE);
  }

  private double forward(String topic, int count) throws Exception {
    var arrivals = api.expect(count);
    release(topic, count);
    return count / arrivals.drainSeconds();
  }

  private Stopwatch release(String topic, int count) {
    return feed.release(
        count, n -> Envelopes.message(topic, n % CONCURRENCY, "orders", Shape.SENSOR.json(n)));
  }

  private void alone(int times) throws Exception {
    var ours = new Side<>("Weir", _ -> medianMillis(times, this::post));
    var batches = new Side<>(BATCHES, _ -> medianMillis(2, () -> release("batches", 1)));
    lab.plan().interleave(List.of(ours, batches));
    var work = "A lone record, from POST until the API has answered";
    var own = Sample.fixed("The API's own time", (double) CALL_TIME.toMillis());
    lab.report().add(S10, work, "median ms", sampleOf(ours), own, atMost(1.2));
    lab.report().add(S10, work, "median ms", sampleOf(ours), sampleOf(batches), NONE);
  }

  private Stopwatch post() throws Exception {
    var watch = Stopwatch.start();
    weir.http().post("/api/ingestion/sources/orders", Shape.SENSOR.json(0));
    return watch;
  }

  private double medianMillis(int times, Callable<Stopwatch> send) throws Exception {
    var millis = new ArrayList<Double>();
    for (int i = 0; i < times; i++) {
      // Uneven gaps, so that records cannot fall into step with some timer.
      Thread.sleep(20 + i * 37L % 100);
      var arrivals = api.expect(1);
      millis.add(arrivals.secondsSince(send.call()) * 1e3);
    }
    return Quantiles.median().compute(millis);
  }
}
