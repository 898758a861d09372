package weir.serve;

import com.google.common.util.concurrent.Uninterruptibles;
import java.net.URI;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Ties a node to the life of the process.
final class Lifetime {
  private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);

  /// Nothing is lost by stopping hard, so a server that hangs need not be waited for.
  private static final Duration GRACE = Duration.ofSeconds(25);

  private Lifetime() {}

  /// Starts a node that runs until SIGTERM or Ctrl-C, and returns its address.
  static URI start(ServeOptions options) {
    return start(options, new Closer());
  }

  /// Adds the node to `running`, all of which is closed at the end, or if the node fails to start.
  static URI start(ServeOptions options, Closer running) {
    try {
      Preflight.checkMachine(options);
      Logging.configure(options.logLevel, options.logFile);
      var address = running.add(new Node(options, System.getenv())).start();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(running), "stopping"));
      return address;
    } catch (RuntimeException failure) {
      close(running);
      throw failure;
    }
  }

  private static void stop(Closer running) {
    boolean clean = close(running);
    LOG.info(clean ? "Stopped" : "Stopped without waiting any longer for a server");
    // A stop that was asked for is a success, where the JVM would report the signal.
    Runtime.getRuntime().halt(0);
  }

  private static boolean close(Closer running) {
    var closing = Thread.ofPlatform().daemon().start(running::close);
    Uninterruptibles.joinUninterruptibly(closing, GRACE);
    return !closing.isAlive();
  }
}
