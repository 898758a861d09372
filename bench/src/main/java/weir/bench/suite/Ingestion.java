package weir.bench.suite;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;
import static weir.bench.measure.Goal.S1;
import static weir.bench.measure.Goal.S2;
import static weir.bench.measure.Goal.S3;
import static weir.bench.measure.Side.sampleOf;
import static weir.bench.measure.Target.atLeast;
import static weir.bench.measure.Target.atMost;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.baseline.Peers;
import weir.bench.measure.Check;
import weir.bench.measure.Round;
import weir.bench.measure.Side;
import weir.bench.measure.Stopwatch;
import weir.bench.rig.Envelopes;
import weir.bench.rig.Http;
import weir.bench.rig.Kafka;
import weir.bench.rig.Lab;
import weir.bench.rig.RawTopic;
import weir.bench.rig.Servers;
import weir.bench.rig.Shape;
import weir.bench.rig.Weir;
import weir.bench.rig.Wrk;
import weir.bench.rig.Wrk.Result;

/// S1 to S3: the ingestion role alone, from HTTP to a real Kafka and Redis.
final class Ingestion {
  private static final int SOURCES = 16;
  private static final int BULK = 500;

  private record Load(Shape shape, int perRequest, int connections, Wrk wrk) {}

  private final Lab lab;
  private final Kafka kafka;
  private final String redisUrl;
  private final RedisCommands<String, String> redis;
  private final Http weir;
  private final RawTopic topic;

  Ingestion(Lab lab) throws Exception {
    this.lab = lab;
    var servers = Servers.start(lab, "kafka", "redis", "postgres");
    kafka = new Kafka(servers.kafka());
    redisUrl = servers.newRedis();
    redis = lab.own(RedisClient.create(redisUrl)).connect().sync();
    weir =
        Weir.serve(
                lab,
                "--roles=ingestion",
                "--kafka=" + kafka.servers(),
                "--redis=" + redisUrl,
                "--postgres=" + servers.newPostgres(),
                "--max-backlog=" + Long.MAX_VALUE)
            .http();
    topic = lab.own(new RawTopic(kafka));
  }

  void run() throws Exception {
    var plan = lab.plan();
    var all = List.of(Shape.values());
    if (plan.wants(S1) || plan.wants(S2)) {
      var spring = Peers.spring(lab, kafka.servers(), redisUrl);
      // On few cores, the JIT compiler needs this long beside the load.
      var crowd = load(Shape.SENSOR, 1, 128);
      post(spring, crowd, plan.pick(1, 30, 60));
      post(weir, crowd, plan.pick(1, 20, 60));
      if (plan.wants(S1)) {
        for (var shape : plan.pick(List.of(Shape.SENSOR), List.of(Shape.SENSOR), all)) {
          crowd(spring, load(shape, 1, 128));
        }
      }
      if (plan.wants(S2)) {
        alone(spring, load(Shape.SENSOR, 1, 1));
      }
    }
    if (plan.wants(S3)) {
      var some = List.of(Shape.SENSOR, Shape.NESTED);
      for (var shape : plan.pick(List.of(Shape.SENSOR), some, all)) {
        bulk(load(shape, BULK, 8));
      }
    }
  }

  private void crowd(Http spring, Load load) throws Exception {
    var ours = new Side<>("Weir", round -> post(weir, load, seconds(round, 4)));
    var lingers = Stream.of(0, 1, 5).map(millis -> spring(spring, millis, load, 4)).toList();
    lab.plan().interleave(Stream.concat(Stream.of(ours), lingers.stream()).toList());
    var best = Collections.max(lingers, comparingDouble(s -> s.sample(Result::rate).median()));
    var work = "One record a POST, 128 connections, " + load.shape();
    var report = lab.report();
    report.add(
        S1, work, "records/s", ours.sample(Result::rate), best.sample(Result::rate), atLeast(3));
    report.add(
        S1,
        work,
        "p99 ms",
        ours.sample(Result::p99Millis),
        best.sample(Result::p99Millis),
        atMost(1));
  }

  private void alone(Http spring, Load load) throws Exception {
    var ours = new Side<>("Weir", round -> post(weir, load, seconds(round, 2)));
    var theirs = spring(spring, 0, load, 2);
    lab.plan().interleave(List.of(ours, theirs));
    lab.report()
        .add(
            S2,
            "A lone POST, " + load.shape(),
            "median ms",
            ours.sample(Result::medianMillis),
            theirs.sample(Result::medianMillis),
            atMost(1));
  }

  private void bulk(Load load) throws Exception {
    int seconds = lab.plan().pick(1, 3, 10);
    var ours = new Side<>("Weir", _ -> post(weir, load, seconds).rate() * BULK);
    var theirs = new Side<>("Bare `KafkaProducer`", _ -> produce(load.shape(), seconds));
    lab.plan().interleave(List.of(ours, theirs));
    var work = BULK + " records a POST, " + load.shape();
    lab.report().add(S3, work, "records/s", sampleOf(ours), sampleOf(theirs), atLeast(0.6));
  }

  private int seconds(Round round, int usual) {
    return round.isWarmUp() ? 1 : lab.plan().pick(1, usual, 10);
  }

  private Side<Result> spring(Http spring, int lingerMillis, Load load, int usualSeconds) {
    return new Side<>(
        "Spring Boot, `linger.ms=" + lingerMillis + "`",
        round -> {
          spring.post("/linger/" + lingerMillis, "");
          // The first record makes the new producer, which is no part of the round.
          spring.post("/api/ingestion", Weir.envelope(source(0), load.shape().json(0)));
          topic.verify(load.shape(), 1, 0);
          return post(spring, load, seconds(round, usualSeconds));
        });
  }

  private Result post(Http server, Load load, int seconds) throws Exception {
    redis.flushdb();
    var result = load.wrk().run(server, load.connections(), seconds);
    long records = load.perRequest();
    topic.verify(load.shape(), result.requests() * records, load.connections() * records);
    var latest = redis.keys("latest:sensor-*");
    Check.that(!latest.isEmpty(), "Redis holds no latest record");
    for (var key : latest) {
      load.shape().verify(JsonMapper.shared().readTree(redis.get(key)).required("payload"));
    }
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // What reached the topic is counted instead.
  private double produce(Shape shape, int seconds) throws Exception {
    var messages =
        IntStream.range(0, SOURCES * BULK)
            .mapToObj(
                n -> Envelopes.message(Kafka.RAW_TOPIC, null, source(n / BULK), shape.json(n)))
            .toList();
    try (var producer = kafka.producer(Map.of("linger.ms", 5))) {
      producer.send(messages.getFirst()).get();
      long sent = 0;
      var watch = Stopwatch.start();
      for (; watch.seconds() < seconds; sent += messages.size()) {
        messages.forEach(producer::send);
      }
      producer.flush();
      double rate = sent / watch.seconds();
      topic.verify(shape, sent + 1, 0);
      return rate;
    }
  }

  private Load load(Shape shape, int perRequest, int connections) throws Exception {
    var bodies = new ArrayList<String>();
    for (int request = 0; request < SOURCES * BULK / perRequest; request++) {
      var source = source(request);
      var envelopes =
          IntStream.range(request * perRequest, (request + 1) * perRequest)
              .mapToObj(n -> Weir.envelope(source, shape.json(n)))
              .collect(joining(","));
      bodies.add(perRequest == 1 ? envelopes : "[" + envelopes + "]");
    }
    return new Load(shape, perRequest, connections, Wrk.posting(lab, bodies));
  }

  private static String source(int request) {
    return "sensor-" + request % SOURCES;
  }
}
