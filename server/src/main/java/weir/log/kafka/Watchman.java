package weir.log.kafka;

import java.time.Duration;
import weir.concurrent.Chore;
import weir.fault.Outage;

/// Looks at Weir's topics twice a second, and opens or shuts the [Appender] by what it sees. That
/// is how an append can be refused at once, with nothing logged.
final class Watchman {
  private static final Duration ROUND = Duration.ofMillis(500);

  private Watchman() {}

  static Chore start(TopicKeeper keeper, Appender appender) {
    return Chore.every(ROUND, "appending", () -> look(keeper, appender));
  }

  private static void look(TopicKeeper keeper, Appender appender) {
    long confirmedBefore = appender.confirmed();
    try {
      appender.open(keeper.inspect());
    } catch (RuntimeException e) {
      // Brokers that confirm appends are busy, not away.
      boolean busy = e instanceof Outage && appender.confirmed() != confirmedBefore;
      if (!busy) {
        var outage = Failures.whileRunning(e);
        appender.shut(outage);
        throw outage;
      }
    }
  }
}
