package weir.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/// Stands between Weir and a server on loopback, so that a test can take the server away.
public final class Proxy implements AutoCloseable {
  private final URI server;
  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile boolean cut;
  private volatile CountDownLatch stall = new CountDownLatch(0);

  private Proxy(URI server) throws IOException {
    this.server = server;
    listener = new ServerSocket(0, 128, InetAddress.ofLiteral("127.0.0.1"));
    Thread.startVirtualThread(this::accept);
  }

  /// Takes a URL with a port, as [RealServers] gives them.
  public static Proxy to(String url) {
    try {
      return new Proxy(URI.create(url));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The server's URL, by way of this proxy.
  public String url() {
    var address = server.getHost() + ":" + server.getPort();
    return server.toString().replace(address, "127.0.0.1:" + listener.getLocalPort());
  }

  /// Breaks every connection, and each new one at once. The port stays taken, so that no other test
  /// can get it.
  public void cut() {
    cut = true;
    sockets.forEach(this::drop);
  }

  /// Keeps connections open and takes new ones, but passes nothing on.
  public synchronized void stall() {
    if (stall.getCount() == 0) {
      stall = new CountDownLatch(1);
    }
  }

  /// Ends a cut or a stall. What was stalled is passed on.
  public synchronized void restore() {
    cut = false;
    stall.countDown();
  }

  private void accept() {
    try {
      while (true) {
        var client = listener.accept();
        Thread.startVirtualThread(() -> relay(client));
      }
    } catch (IOException _) {
      // Closed.
    }
  }

  private void relay(Socket client) {
    // Listed before the check, so that a cut at this moment cannot miss it.
    sockets.add(client);
    try {
      if (!cut) {
        var upstream = new Socket(server.getHost(), server.getPort());
        sockets.add(upstream);
        Thread.startVirtualThread(() -> pump(upstream, client));
        pump(client, upstream);
      }
    } catch (IOException _) {
      // The server is away, and the client learns so from the close.
    } finally {
      drop(client);
    }
  }

  private void pump(Socket from, Socket to) {
    var buffer = new byte[16 << 10];
    try {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        stall.await();
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException | InterruptedException _) {
      // Either end has gone.
    } finally {
      drop(from);
      drop(to);
    }
  }

  private void drop(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException _) {
      // It is closed all the same.
    }
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cut();
    stall.countDown();
  }
}
