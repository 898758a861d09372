package weir.faults.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/// Hands out loopback ports from below the range that the system gives to outgoing connections, one
/// of which could otherwise take a server's port while the server is dead.
final class Ports {
  private static final AtomicInteger NEXT = new AtomicInteger(new Random().nextInt(23_000, 32_000));

  private Ports() {}

  static int free() {
    while (true) {
      try (var socket =
          new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.ofLiteral("127.0.0.1"))) {
        return socket.getLocalPort();
      } catch (IOException _) {
        // Taken.
      }
    }
  }

  static boolean listens(int port) {
    try (var _ = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
