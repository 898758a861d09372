package weir.engine;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.function.Predicate;

/// Finds, for each partition `P`, the offset from which a restart misses nothing: that of the
/// oldest unfinished record, however many later ones are done. For one thread.
public final class Positions<P> {
  private static final class Window {
    final LinkedHashSet<Long> unfinished = new LinkedHashSet<>();
    long next;
  }

  private final Map<P, Window> windows = new HashMap<>();

  /// Notes a record that is on its way. A partition's offsets must come in rising order.
  public void begin(P partition, long offset) {
    readUpTo(partition, offset + 1);
    window(partition).unfinished.add(offset);
  }

  /// Notes that everything below `next` has been read, whether or not it is to be delivered.
  public void readUpTo(P partition, long next) {
    var window = window(partition);
    window.next = Math.max(window.next, next);
  }

  public void finish(P partition, long offset) {
    var window = windows.get(partition);
    if (window != null) {
      window.unfinished.remove(offset);
    }
  }

  public void forget(Predicate<P> partitions) {
    windows.keySet().removeIf(partitions);
  }

  public Map<P, Long> safe() {
    var safe = new HashMap<P, Long>();
    windows.forEach((partition, window) ->
        safe.put(
            partition, window.unfinished.isEmpty() ? window.next : window.unfinished.getFirst()));
    return safe;
  }

  private Window window(P partition) {
    return windows.computeIfAbsent(partition, _ -> new Window());
  }
}
