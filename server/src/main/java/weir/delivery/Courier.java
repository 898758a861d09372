package weir.delivery;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.DeliveryProgress;
import weir.concurrent.Trouble;
import weir.delivery.Gate.Briefing;
import weir.fault.Outage;
import weir.log.Log;

/// The thread of one delivery that this node owns. It runs one [Round] after another, each from the
/// saved places, so no failure can lose a record.
final class Courier {
  private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
  private static final Duration BREATHER = Duration.ofMillis(250);

  /// How long calls in flight get when the courier is dismissed.
  static final Duration LEAVING_GRACE = Duration.ofSeconds(10);

  private final Log log;
  private final DeliveryProgress progress;
  private final String node;
  private final InstantSource clock;
  private final Gate gate;
  private final Trouble trouble;
  private final Thread thread;
  private volatile boolean dismissed;

  private Courier(
      Log log, DeliveryProgress progress, String node, InstantSource clock, Briefing first) {
    this.log = log;
    this.progress = progress;
    this.node = node;
    this.clock = clock;
    var name = first.delivery().name();
    gate = new Gate(first);
    trouble = new Trouble(LOG, "delivery " + name);
    thread = Thread.ofPlatform().daemon().name("delivery-" + name).unstarted(this::work);
  }

  static Courier start(
      Log log, DeliveryProgress progress, String node, InstantSource clock, Briefing first) {
    var courier = new Courier(log, progress, node, clock, first);
    courier.thread.start();
    return courier;
  }

  void brief(Briefing briefing) {
    gate.brief(briefing);
  }

  private void work() {
    while (!dismissed) {
      try (var round = new Round(log, progress, gate, node, clock)) {
        run(round);
      } catch (RuntimeException failure) {
        waitOut(failure);
      }
    }
  }

  private void run(Round round) {
    for (boolean going = true; going && !dismissed; ) {
      try {
        going = round.step();
        trouble.over();
      } catch (Outage outage) {
        waitOut(outage);
      }
    }
    var timeout = gate.latest().delivery().settings().timeout();
    round.finishUp(dismissed ? Comparators.min(timeout, LEAVING_GRACE) : timeout);
  }

  private void waitOut(RuntimeException failure) {
    trouble.met(failure);
    Uninterruptibles.sleepUninterruptibly(BREATHER);
  }

  /// Does not wait.
  void dismiss() {
    dismissed = true;
  }

  boolean isDismissed() {
    return dismissed;
  }

  boolean hasLeft() {
    return !thread.isAlive();
  }
}
