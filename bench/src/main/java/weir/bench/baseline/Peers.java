package weir.bench.baseline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import weir.bench.rig.Child;
import weir.bench.rig.Command;
import weir.bench.rig.Http;
import weir.bench.rig.Lab;
import weir.bench.rig.Mongo;
import weir.log.kafka.BrokerNode;

/// Starts the programs in `bench/peers`. Each is built when a benchmark needs it, so Weir's own
/// build never sees their libraries.
public final class Peers {
  private static final Path FOLDER = Lab.ROOT.resolve("bench/peers");

  private Peers() {}

  public static Http spring(Lab lab, String kafka, String redis)
      throws IOException, InterruptedException {
    var target = build("spring");
    int port = BrokerNode.freePorts(1).getFirst();
    Command.java()
        .with("-cp", target + "/service.jar:" + target + "/dependency/*", "peer.IngestionService")
        .with("--server.port=" + port, "--spring.data.redis.url=" + redis)
        .with("--spring.kafka.bootstrap-servers=" + kafka)
        .start(lab, "spring")
        .await("^(ready)$");
    return Http.local(port);
  }

  /// Copies each topic to the collection of its name.
  public static Child connect(Lab lab, String kafka, List<String> topics, Mongo mongo)
      throws IOException, InterruptedException {
    var target = build("connect");
    var worker =
        """
        bootstrap.servers=%s
        listeners=http://127.0.0.1:%d
        offset.storage.file.filename=%s
        plugin.discovery=service_load
        key.converter=org.apache.kafka.connect.storage.StringConverter
        value.converter=org.apache.kafka.connect.storage.StringConverter
        consumer.isolation.level=read_committed
        consumer.max.poll.records=5000
        """
            .formatted(kafka, BrokerNode.freePorts(1).getFirst(), lab.path("offsets"));
    var connector =
        """
        name=mongodb
        connector.class=com.mongodb.kafka.connect.MongoSinkConnector
        topics=%1$s
        tasks.max=%2$d
        connection.uri=%3$s
        database=%4$s
        bulk.write.ordered=false
        writemodel.strategy=%5$s.writemodel.strategy.InsertOneDefaultStrategy
        # The record's id becomes _id, which saves an index.
        post.processor.chain=%5$s.processor.field.renaming.RenameByMapping,%5$s.processor.DocumentIdAdder
        field.renamer.mapping=[{"oldName": "value.recordId", "newName": "_id"}]
        document.id.strategy=%5$s.processor.id.strategy.ProvidedInValueStrategy
        """
            .formatted(
                String.join(",", topics),
                Runtime.getRuntime().availableProcessors(),
                mongo.uri(),
                mongo.database(),
                "com.mongodb.kafka.connect.sink");
    return Command.java()
        .with("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
        .with("-cp", target + "/dependency/*", "org.apache.kafka.connect.cli.ConnectStandalone")
        .with(lab.file("worker.properties", worker), lab.file("sink.properties", connector))
        .start(lab, "connect");
  }

  /// Copies the topic to the collection of its name.
  public static Child pandas(Lab lab, String kafka, String topic, String mongodb)
      throws IOException, InterruptedException {
    var python = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");
    Command.of(python, "-c", "import pandas, pymongo, confluent_kafka").run();
    return Command.of(python, FOLDER.resolve("pandas/worker.py"), kafka, topic, mongodb)
        .start(lab, "pandas");
  }

  private static Path build(String peer) throws IOException, InterruptedException {
    Command.of("mvn", "-B", "-q", "-f", FOLDER.resolve(peer), "package").run();
    return FOLDER.resolve(peer).resolve("target");
  }
}
