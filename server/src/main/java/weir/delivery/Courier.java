package weir.delivery;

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

  private final Log log;
  private final DeliveryProgress progress;
  private final String node;
  private final InstantSource clock;
  private final Gate gate;
  private final Trouble trouble;
  private final Thread thread;
  private volatile boolean dismissed;

  private Courier(
      Log log,
      DeliveryProgress progress,
      String node,
      InstantSource clock,
      Briefing first,
      boolean seized) {
    this.log = log;
    this.progress = progress;
    this.node = node;
    this.clock = clock;
    var name = first.delivery().name();
    gate = new Gate(first);
    trouble = new Trouble(LOG, "delivery " + name);
    thread = Thread.ofPlatform().daemon().name("delivery-" + name).unstarted(() -> work(seized));
  }

  /// Starts the thread.
  ///
  /// @param seized whether the last owner never let go, so that its calls may still be under way
  static Courier start(
      Log log,
      DeliveryProgress progress,
      String node,
      InstantSource clock,
      Briefing first,
      boolean seized) {
    var courier = new Courier(log, progress, node, clock, first, seized);
    courier.thread.start();
    return courier;
  }

  void brief(Briefing briefing) {
    gate.brief(briefing);
  }

  private void work(boolean seized) {
    if (seized) {
      outwaitLastOwner();
    }
    while (!dismissed) {
      try {
        runRound(gate.latest());
      } catch (RuntimeException failure) {
        waitOut(failure);
      }
    }
  }

  /// A dismissal does not end this wait, or the next owner would take the handover for a clean one.
  private void outwaitLastOwner() {
    var delivery = gate.latest().delivery();
    var settings = delivery.settings();
    LOG.warn(
        "Took over delivery {} from a silent node, whose calls get {} s to end",
        delivery.name(),
        settings.timeout().toSeconds());
    OldCalls.outwait(settings::urls, settings.timeout(), gate);
  }

  private void runRound(Briefing briefing) {
    var saved = progress.get(briefing.delivery().name()).orElseThrow();
    if (saved.generation() != briefing.orders().generation()) {
      // These places may be of another topic than the briefing's, and a newer one is on its way.
      Uninterruptibles.sleepUninterruptibly(BREATHER);
      return;
    }
    try (var round = new Round(log, progress, gate, briefing, saved, node, clock)) {
      run(round);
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
    round.finishUp();
  }

  private void waitOut(RuntimeException failure) {
    trouble.met(failure);
    Uninterruptibles.sleepUninterruptibly(BREATHER);
  }

  /// Does not wait.
  void dismiss() {
    dismissed = true;
  }

  /// Only once none of the delivery's calls can be under way.
  boolean hasLeft() {
    return !thread.isAlive();
  }
}
