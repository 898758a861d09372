package weir.serve;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Closes what a node has opened, last first.
final class Closer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Closer.class);

  private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

  private volatile boolean closing;

  /// True from before the first thing is closed.
  boolean isClosing() {
    return closing;
  }

  <T extends AutoCloseable> T add(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    closing = true;
    for (var resource = opened.poll(); resource != null; resource = opened.poll()) {
      try {
        resource.close();
      } catch (Exception failure) {
        LOG.warn("Could not close {}: {}", resource.getClass().getSimpleName(), failure.toString());
      }
    }
  }
}
