package weir.concurrent;

import com.google.common.collect.AbstractIterator;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Fetches the next item on another thread while the caller works on this one. A caller that stops
/// early leaves at most that one fetch behind.
public final class ReadAhead<T> extends AbstractIterator<T> {
  private final Iterator<T> items;
  private CompletableFuture<Optional<T>> next;

  private ReadAhead(Iterator<T> items) {
    this.items = items;
    this.next = fetch(items);
  }

  public static <T> Iterable<T> of(Iterable<T> items) {
    return () -> new ReadAhead<>(items.iterator());
  }

  @Override
  protected @Nullable T computeNext() {
    var item = VirtualThreads.join(next);
    if (item.isEmpty()) {
      return endOfData();
    }
    next = fetch(items);
    return item.get();
  }

  private static <T> CompletableFuture<Optional<T>> fetch(Iterator<T> items) {
    return VirtualThreads.call(
        () -> items.hasNext() ? Optional.of(items.next()) : Optional.empty());
  }
}
