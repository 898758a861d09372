package weir.faults.rig;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// Adds Weir's own processes to a rig.
final class Nodes {
  record Node(Program program, String url) {}

  private Nodes() {}

  static Node add(Rig rig, String name, Duration freeze, List<String> options)
      throws InterruptedException {
    int port = Ports.free();
    var url = "http://127.0.0.1:" + port;
    var command =
        new ArrayList<>(List.of("weir.cli.Main", "serve", "--port", Integer.toString(port)));
    command.addAll(options);
    var program =
        new Program(
            name,
            Program.java(rig.path(name + ".log"), rig.clock(name), command),
            () -> isReady(url));
    rig.add(program, freeze);
    rig.add(new Fault(Fault.Kind.TERMINATE, name, program::terminate, program::awaitEnd));
    return new Node(program, url);
  }

  private static boolean isReady(String url) {
    try {
      var call = (HttpURLConnection) URI.create(url + "/health/ready").toURL().openConnection();
      call.setReadTimeout(10_000);
      try (var _ = call.getInputStream()) {
        return true;
      }
    } catch (IOException _) {
      return false;
    }
  }
}
