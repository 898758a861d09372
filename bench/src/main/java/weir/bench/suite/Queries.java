package weir.bench.suite;

import static weir.bench.measure.Goal.S7;
import static weir.bench.measure.Goal.S8;

import java.nio.file.Path;
import weir.bench.baseline.DirectMongo;
import weir.bench.baseline.DirectSqlite;
import weir.bench.baseline.DirectStore;
import weir.bench.rig.Lab;
import weir.bench.rig.Mongo;
import weir.bench.rig.Servers;
import weir.bench.rig.Weir;

/// S7 and S8 on each store, which is loaded once for both.
final class Queries {
  static final String SOURCE = "deep";
  static final int STATED_DEPTH = 1_000_000;
  static final int PAGE = 50;

  private Queries() {}

  static void run(Lab lab) throws Exception {
    var pipeline = lab.file("pipeline.yaml", "sources: {" + SOURCE + ": {indexes: [deviceId]}}");
    try (var part = lab.annex("sqlite")) {
      var weir = Weir.serve(part, "--pipeline", pipeline);
      var smaller = Weir.serve(part, "--pipeline", pipeline);
      var direct = part.own(new DirectSqlite(weir.data()));
      measure(
          part,
          "SQLite",
          lab.plan().pick(2_000, STATED_DEPTH, STATED_DEPTH),
          weir,
          smaller,
          direct);
    }
    var servers = Servers.start(lab, "redis", "postgres", "mongodb");
    var mongo = lab.own(new Mongo(servers.newMongodb()));
    measure(
        lab,
        servers.mongodbName(),
        lab.plan().pick(1_000, 50_000, STATED_DEPTH),
        serve(lab, servers, pipeline, mongo.uri()),
        serve(lab, servers, pipeline, servers.newMongodb()),
        new DirectMongo(mongo.collection(Mongo.WEIR_COLLECTION)));
  }

  // Each has its own embedded broker, which no query goes through.
  static Weir serve(Lab lab, Servers servers, Path pipeline, String mongodb) throws Exception {
    return Weir.serve(
        lab,
        "--pipeline=" + pipeline,
        "--mongodb=" + mongodb,
        "--postgres=" + servers.newPostgres(),
        "--redis=" + servers.newRedis());
  }

  private static void measure(
      Lab lab, String store, int depth, Weir weir, Weir smaller, DirectStore direct)
      throws Exception {
    int records = depth + PAGE;
    weir.store(SOURCE, records);
    var pages = new Pages(lab, store, weir, records);
    if (lab.plan().wants(S7)) {
      pages.uncached(smaller);
    }
    smaller.process().close();
    if (lab.plan().wants(S8)) {
      pages.cached();
      var scans = new Scans(lab, store, weir.http(), direct, records);
      scans.aggregate();
      scans.export();
    }
  }
}
