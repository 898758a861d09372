package weir.concurrent;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/// Lets callers who wait together share one read, yet gives each a result that was read after it
/// asked.
public final class SharedRead<T> implements Supplier<T> {
  private final Supplier<T> read;
  private final ReentrantLock turn = new ReentrantLock();
  private volatile long started;
  private Supplier<T> outcome;

  public SharedRead(Supplier<T> read) {
    this.read = read;
    this.outcome = read;
  }

  @Override
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes it.
  public T get() {
    long startedBeforeAsking = started;
    turn.lock();
    try {
      if (started == startedBeforeAsking) {
        started++;
        outcome = attempt();
      }
      return outcome.get();
    } finally {
      turn.unlock();
    }
  }

  // A failure is shared too, or a queue of callers would each wait out a timeout of their own.
  private Supplier<T> attempt() {
    try {
      var value = read.get();
      return () -> value;
    } catch (RuntimeException failure) {
      return () -> {
        throw failure;
      };
    }
  }
}
