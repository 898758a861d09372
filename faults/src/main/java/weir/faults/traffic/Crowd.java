package weir.faults.traffic;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/// Threads that each repeat a step, and can all be held between two steps.
final class Crowd implements AutoCloseable {
  interface Step {
    void take() throws InterruptedException;
  }

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<Future<?>> members = new ArrayList<>();
  private final AtomicInteger stepping = new AtomicInteger();
  private volatile boolean held;

  void repeat(Duration pause, Step step) {
    members.add(threads.submit(() -> keepTaking(step, pause)));
  }

  private Void keepTaking(Step step, Duration pause) throws InterruptedException {
    while (true) {
      // Counted before the check, so that a hold at this moment cannot miss it.
      stepping.incrementAndGet();
      try {
        if (!held) {
          step.take();
        }
      } finally {
        stepping.decrementAndGet();
      }
      Thread.sleep(pause);
    }
  }

  /// Returns once every step under way has ended.
  void hold() throws InterruptedException {
    held = true;
    Patience.until("every request is answered", () -> stepping.get() == 0);
    for (var member : members) {
      if (member.isDone()) {
        throw new IllegalStateException("Some of the traffic had stopped", member.exceptionNow());
      }
    }
  }

  void release() {
    held = false;
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
