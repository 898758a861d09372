package weir.concurrent;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// A copy of something in the catalog, for paths that are too hot to ask each time.
///
/// The copy is trusted for a short while after it was read. Whoever changes the original waits that
/// long before saying that it is done, so the change then holds on every node. While the catalog is
/// away, the last copy serves.
public final class Mirror<T> implements AutoCloseable {
  /// Also binds whoever keeps a copy of their own, since [#outwaitCopies] waits no longer.
  public static final Duration TRUSTED_FOR = Duration.ofMillis(400);

  private static final Duration REFRESH_EVERY = Duration.ofMillis(150);

  /// How long a refresh may be overdue before the catalog is taken to be away.
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private record Copy<T>(
      CompletableFuture<T> value, long readAtNanos, CompletableFuture<T> successor) {}

  private final Supplier<T> original;
  private final Chore refreshing;
  private volatile Copy<T> copy;

  /// Reads the original now, and from then on in the background.
  public Mirror(String name, Supplier<T> original) {
    this.original = original;
    this.copy = read();
    this.refreshing = Chore.every(REFRESH_EVERY, name, this::refresh);
  }

  /// The value, which is nearly always there at once. It never blocks or fails.
  public CompletableFuture<T> get() {
    var now = copy;
    if (System.nanoTime() - now.readAtNanos < TRUSTED_FOR.toNanos()) {
      return now.value;
    }
    return now.successor.completeOnTimeout(
        now.value.join(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
  }

  /// Waits until no node trusts a copy from before this call.
  public static void outwaitCopies() {
    Uninterruptibles.sleepUninterruptibly(TRUSTED_FOR);
  }

  private Copy<T> read() {
    long began = System.nanoTime();
    return new Copy<>(completedFuture(original.get()), began, new CompletableFuture<>());
  }

  private void refresh() {
    var old = copy;
    try {
      copy = read();
    } finally {
      old.successor.complete(copy.value.join());
    }
  }

  @Override
  public void close() {
    refreshing.close();
  }
}
