package weir.http;

import com.sun.management.UnixOperatingSystemMXBean;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Bounds the number of open connections. Past the bound, the one that has kept Weir waiting the
/// longest makes room, so idle and slow clients can neither lock others out nor take the file
/// descriptors that the log and the store need.
final class Connections {
  /// Covers a long URL, its headers and a reply that nobody reads.
  private static final int HEAP_FOR_EACH = 256 << 10;

  /// Whose turn it is on one connection.
  static final class Turn {
    private volatile boolean weirs;
    private volatile long since = System.nanoTime();

    void toWeir() {
      weirs = true;
    }

    void toClient() {
      since = System.nanoTime();
      weirs = false;
    }
  }

  private final Map<HttpConnection, Turn> open = new ConcurrentHashMap<>();
  private final long most;

  Connections(long heap) {
    long descriptors =
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
            ? unix.getMaxFileDescriptorCount()
            : Long.MAX_VALUE;
    most = Math.min(heap / HEAP_FOR_EACH, descriptors / 2);
  }

  void add(HttpConnection connection) {
    open.put(connection, new Turn());
    connection.closeHandler(_ -> open.remove(connection));
    if (open.size() > most) {
      open.entrySet().stream()
          .filter(entry -> !entry.getValue().weirs)
          .min(Comparator.comparingLong(entry -> entry.getValue().since))
          .ifPresent(idlest -> cut(idlest.getKey()));
    }
  }

  Turn turnOn(HttpConnection connection) {
    var turn = open.get(connection);
    return turn == null ? new Turn() : turn;
  }

  /// Closes it at once. Vert.x's own `close` first waits for the client to read what was written.
  void cut(HttpConnection connection) {
    open.remove(connection);
    var _ = ((ConnectionBase) connection).channelHandlerContext().close();
  }
}
