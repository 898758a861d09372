package weir.bench.suite;

import static com.mongodb.client.model.Indexes.ascending;
import static com.mongodb.client.model.Sorts.descending;
import static weir.bench.measure.Goal.S4;
import static weir.bench.measure.Report.count;
import static weir.bench.measure.Target.NONE;
import static weir.bench.measure.Target.atLeast;
import static weir.bench.measure.Target.atMost;

import com.mongodb.client.MongoCollection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.bson.RawBsonDocument;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.baseline.Peers;
import weir.bench.measure.Check;
import weir.bench.measure.Side;
import weir.bench.measure.Target;
import weir.bench.rig.Child;
import weir.bench.rig.Envelopes;
import weir.bench.rig.Feed;
import weir.bench.rig.Kafka;
import weir.bench.rig.Lab;
import weir.bench.rig.Mongo;
import weir.bench.rig.Servers;
import weir.bench.rig.Shape;
import weir.bench.rig.Weir;

/// S4: the processing role alone, draining a topic into MongoDB.
final class Processing {
  private static final int PARTITIONS = 12;
  private static final int SOURCES = 16;

  private record Drain(double rate, double cpuMicros, double megabytes) {}

  private record Worker(String topic, Child process, MongoCollection<RawBsonDocument> output) {
    /// From the collection's own tally, which costs the server next to nothing.
    long written() {
      process.requireAlive();
      return output.estimatedDocumentCount();
    }
  }

  private final Lab lab;
  private final String store;
  private final Feed feed;
  private final Worker weir;
  private final Worker indexed;
  private final Worker plain;
  private final Worker pandas;

  Processing(Lab lab) throws Exception {
    this.lab = lab;
    var servers = Servers.start(lab, "kafka", "postgres", "mongodb");
    store = servers.mongodbName();
    var kafka = new Kafka(servers.kafka());
    for (var topic : List.of("indexed", "plain", "pandas")) {
      kafka.create(topic, PARTITIONS);
    }
    var theirs = lab.own(new Mongo(servers.newMongodb()));
    theirs.collection("indexed").createIndex(ascending("source", "ingestedAt"));
    var connect = Peers.connect(lab, kafka.servers(), List.of("indexed", "plain"), theirs);
    indexed = new Worker("indexed", connect, theirs.collection("indexed"));
    plain = new Worker("plain", connect, theirs.collection("plain"));
    var python = Peers.pandas(lab, kafka.servers(), "pandas", theirs.uri());
    pandas = new Worker("pandas", python, theirs.collection("pandas"));
    var ours = lab.own(new Mongo(servers.newMongodb()));
    var node =
        Weir.serve(
            lab,
            "--roles=processing",
            "--kafka=" + kafka.servers(),
            "--mongodb=" + ours.uri(),
            "--postgres=" + servers.newPostgres());
    weir = new Worker(Kafka.RAW_TOPIC, node.process(), ours.collection(Mongo.WEIR_COLLECTION));
    feed = lab.own(new Feed(kafka));
  }

  void run() throws Exception {
    var usual = List.of(Shape.SENSOR);
    for (var shape : lab.plan().pick(usual, usual, List.of(Shape.values()))) {
      compare(shape, shape.countIn(lab.plan().pick(200_000, 14_000_000, 100_000_000)));
    }
    for (var worker : List.of(weir, indexed, plain, pandas)) {
      Check.equal("Documents", worker.output().countDocuments(), worker.written());
    }
  }

  private void compare(Shape shape, int count) throws Exception {
    var ours = side("Weir", weir, shape, count);
    var connect = side("Kafka Connect", indexed, shape, count);
    var bare = side("Kafka Connect, no index but `_id`", plain, shape, count);
    var python = side("pandas, one insert a record", pandas, shape, Math.max(10, count / 200));
    lab.plan().interleave(List.of(ours, connect, bare, python));
    var work = "Topic to " + store + ", " + count(count) + " records, " + shape;
    add(work, "records/s", Drain::rate, ours, connect, atLeast(2));
    add(work, "CPU µs a record", Drain::cpuMicros, ours, connect, atMost(0.5));
    add(work, "peak MB", Drain::megabytes, ours, connect, atMost(0.5));
    add(work, "records/s", Drain::rate, ours, bare, NONE);
    add(work, "records/s", Drain::rate, ours, python, NONE);
  }

  private Side<Drain> side(String name, Worker worker, Shape shape, int count) {
    return new Side<>(name, _ -> drain(worker, shape, count));
  }

  private Drain drain(Worker worker, Shape shape, int count) throws Exception {
    var process = worker.process();
    long before = worker.written();
    var watch = feed.release(count, n -> message(worker.topic(), n % SOURCES, shape.json(n)));
    double cpuBefore = process.cpuSeconds();
    Check.reaches("Documents from " + worker.topic(), worker::written, before + count);
    double seconds = watch.seconds();
    double cpuSeconds = process.cpuSeconds() - cpuBefore;
    var newest = worker.output().find().sort(descending("_id")).limit(1);
    for (var document : newest) {
      shape.verify(JsonMapper.shared().readTree(document.getDocument("payload").toJson()));
    }
    return new Drain(count / seconds, cpuSeconds * 1e6 / count, process.peakMegabytes());
  }

  /// It has no key, which the connector would have to parse as JSON.
  private static ProducerRecord<byte[], byte[]> message(String topic, int source, String payload) {
    var value = Envelopes.message(topic, null, "sensor-" + source, payload).value();
    return new ProducerRecord<>(topic, source % PARTITIONS, null, value);
  }

  private void add(
      String work,
      String unit,
      ToDoubleFunction<Drain> figure,
      Side<Drain> ours,
      Side<Drain> theirs,
      Target target)
      throws Exception {
    lab.report().add(S4, work, unit, ours.sample(figure), theirs.sample(figure), target);
  }
}
