package weir.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import weir.fault.Problem;
import weir.format.RawJson;

/// Repeats a call that is safe to repeat while Weir is busy or away, for up to `patience`.
record Retries(Duration patience) {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  interface Call {
    RawJson run() throws IOException;
  }

  /// Whether the same request may well be taken later. 502 and 504 come from a proxy in between.
  static boolean passes(Problem refusal) {
    return List.of(429, 502, 503, 504).contains(refusal.status());
  }

  /// An absent server is waited for only once `underWay`. Before that, the address is likelier
  /// wrong.
  RawJson call(Call call, BooleanSupplier underWay) throws IOException {
    long start = System.nanoTime();
    var pause = FIRST_PAUSE;
    for (boolean told = false; ; ) {
      String reason;
      var wait = pause;
      try {
        return call.run();
      } catch (Client.Unreachable failure) {
        if (!underWay.getAsBoolean() || isOver(start)) {
          throw failure;
        }
        reason = "Weir does not answer.";
      } catch (Problem refusal) {
        if (!passes(refusal) || isOver(start)) {
          throw refusal;
        }
        reason = refusal.detail();
        if (refusal.extras().get(Client.RETRY_AFTER) instanceof Duration asked) {
          wait = Collections.max(List.of(pause, Collections.min(List.of(asked, patience))));
        }
      }
      if (!told && pause.compareTo(FIRST_PAUSE) > 0) {
        Terminal.tell(reason + " Trying again for up to " + patience.toSeconds() + " s.");
        told = true;
      }
      sleep(wait);
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    }
  }

  private boolean isOver(long start) {
    return Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0;
  }

  private static void sleep(Duration pause) throws InterruptedIOException {
    try {
      Thread.sleep(pause);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted.");
    }
  }
}
