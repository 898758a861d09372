package weir.faults.rig;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/// One way to break one thing.
///
/// @param lasts the shortest time for which it is worth keeping up
public record Fault(Kind kind, String target, Duration lasts, Action begin, Action end) {
  public enum Kind {
    /// First, since it needs a Weir at rest.
    RECREATE_TOPIC,
    EMPTY_CACHE,
    LOCK_STORE,
    FILL_DISK,
    SET_CLOCK_BACK,
    CUT,
    STALL,
    /// The last three come last, so that they meet a process that is struggling with the others.
    FREEZE,
    TERMINATE,
    KILL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public interface Action {
    Action NOTHING = () -> {};

    void run() throws IOException, InterruptedException;
  }

  Fault(Kind kind, String target, Action begin, Action end) {
    this(kind, target, Duration.ZERO, begin, end);
  }

  @Override
  public String toString() {
    return kind + " " + target;
  }
}
