package weir.concurrent;

import com.google.common.base.Throwables;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/// Moves work that blocks off the thread that must not.
public final class VirtualThreads {
  private VirtualThreads() {}

  public static <T> CompletableFuture<T> call(Callable<T> work) {
    var result = new CompletableFuture<T>();
    Thread.startVirtualThread(() -> {
      try {
        result.complete(work.call());
      } catch (Throwable failure) {
        result.completeExceptionally(failure);
      }
    });
    return result;
  }

  /// Waits for a result, and throws what the work threw.
  public static <T> T join(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException wrapped) {
      Throwables.throwIfUnchecked(unwrap(wrapped));
      throw wrapped;
    }
  }

  /// The failure as it was thrown, before a chain of futures wrapped it.
  public static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
