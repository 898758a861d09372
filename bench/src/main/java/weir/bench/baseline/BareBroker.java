package weir.bench.baseline;

import java.nio.file.Path;
import java.util.Map;
import weir.log.kafka.BrokerNode;

/// A Kafka broker in a process and nothing else. It has every setting by which Weir's starts
/// quickly, and no login.
public final class BareBroker {
  private BareBroker() {}

  public static void main(String[] arguments) throws InterruptedException {
    var ports = BrokerNode.freePorts(2);
    var listeners =
        "PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d".formatted(ports.get(0), ports.get(1));
    var broker =
        BrokerNode.start(Path.of(arguments[0]), ports.get(1), Map.of("listeners", listeners));
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    System.out.println("ready");
    Thread.currentThread().join();
  }
}
