package weir.delivery;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeliveryProgress;
import weir.catalog.DeliveryProgress.Holder;
import weir.delivery.Cargo.Unpacked;
import weir.delivery.Gate.Briefing;
import weir.engine.Calls;
import weir.engine.Engine;
import weir.engine.Outcome;
import weir.engine.Parcel;
import weir.engine.Unusable;
import weir.fault.Outage;
import weir.log.Log;
import weir.rules.Delivery;

/// One delivery at work, from its saved places until they are no longer this node's to move. For
/// one thread.
final class Round implements AutoCloseable {
  private static final Duration SAVE_EVERY = Duration.ofMillis(200);

  /// Short, since nothing interrupts a poll when the engine has room again.
  private static final Duration POLL = Duration.ofMillis(50);

  private static final int REPLAYS_AT_ONCE = 2000;
  private static final long REPLAY_BYTES = 8 << 20;

  private final DeliveryProgress progress;
  private final Gate gate;
  private final InstantSource clock;
  private final Reporter reporter;
  private final Logbook logbook;
  private final Feed feed;
  private final List<Parcel<Cargo>> waiting = new ArrayList<>();
  private Briefing obeyed;
  private @Nullable Engine<Cargo> engine;
  private boolean unreadable;
  private int replaysUnderWay;
  private long lastSave = System.nanoTime();

  Round(
      Log log,
      DeliveryProgress progress,
      Gate gate,
      Briefing first,
      DeliveryProgress.Saved saved,
      String node,
      InstantSource clock) {
    this.progress = progress;
    this.gate = gate;
    this.clock = clock;
    obeyed = first;
    var delivery = obeyed.delivery();
    var holder = new Holder(delivery.name(), node, obeyed.orders().generation());
    reporter = new Reporter(delivery.name(), saved.report(), clock);
    logbook = new Logbook(log, progress, holder, saved, clock);
    feed = new Feed(delivery, log.read(delivery.topic()), saved.places(), this::reportGap);
    startEngine();
  }

  /// Does a moment's work. After an [Outage] it can be called again.
  ///
  /// @return false once the round is over
  boolean step() {
    if (!obey(gate.latest())) {
      return false;
    }
    collect();
    // While a save is overdue and failing nothing more is read, so unsaved outcomes stay few.
    if (System.nanoTime() - lastSave > SAVE_EVERY.toNanos()) {
      if (!save()) {
        return false;
      }
      takeReplays();
    }
    try {
      admit(feed.poll(POLL, hasRoom()).stream().map(m -> Cargo.unpack(delivery(), m)).toList());
      unreadable = false;
    } catch (Outage refused) {
      unreadable = true;
      reporter.held(String.valueOf(refused.getMessage()));
      throw refused;
    }
    return true;
  }

  private boolean obey(Briefing briefing) {
    var before = obeyed;
    var orders = briefing.orders();
    var next = briefing.delivery();
    if (orders.generation() != before.orders().generation()
        || !next.topic().equals(delivery().topic())
        || next.isOfSources() != delivery().isOfSources()) {
      return false;
    }
    if (!briefing.asksTheSameAs(before)) {
      stopEngine();
      obeyed = briefing;
      startEngine();
    } else if (engine != null && orders.nudges() != before.orders().nudges()) {
      engine.skip(cargo -> cargo.id().equals(orders.skipId()));
      engine.retryNow();
    }
    obeyed = briefing;
    return true;
  }

  private void startEngine() {
    try {
      engine = Engine.start(delivery().settings());
      gate.guard(engine, obeyed);
      admit(List.of());
    } catch (Unusable fault) {
      reporter.held(String.valueOf(fault.getMessage()));
    }
  }

  private void stopEngine() {
    if (engine != null) {
      gate.shut();
      OldCalls.outwait(engine::urlsInUse, delivery().settings().timeout(), gate);
      waiting.addAll(0, engine.stop(Duration.ZERO));
      collect();
      engine = null;
    }
  }

  private boolean hasRoom() {
    return engine != null && engine.hasRoom() && !obeyed.orders().paused();
  }

  private void admit(List<Unpacked> messages) {
    for (var message : messages) {
      switch (message) {
        case Unpacked.Ready(var parcel) -> waiting.add(parcel);
        case Unpacked.Empty(var cargo) -> {
          logbook.empty(cargo);
          finish(cargo);
        }
        case Unpacked.Unfit(var cargo, var refusal) -> {
          logbook.refused(cargo, refusal);
          finish(cargo);
        }
      }
    }
    reporter.count(
        Calls.NONE, messages.stream().filter(m -> !(m instanceof Unpacked.Ready)).count());
    if (engine != null && !waiting.isEmpty()) {
      engine.offer(waiting);
      waiting.clear();
    }
  }

  private void collect() {
    if (engine == null) {
      return;
    }
    var news = engine.drain();
    for (var outcome : news.outcomes()) {
      var cargo = outcome.parcel().origin();
      switch (outcome) {
        case Outcome.Delivered<Cargo> _ -> logbook.delivered(cargo);
        case Outcome.DeadLetter<Cargo> letter -> logbook.refused(cargo, letter.refusal());
      }
      finish(cargo);
    }
    reporter.count(news.calls(), news.outcomes().size());
    if (!unreadable) {
      engine.trouble().ifPresentOrElse(reporter::blocked, reporter::running);
    }
  }

  private void finish(Cargo cargo) {
    if (cargo.replayOf() == null) {
      feed.finish(cargo.original().position());
    } else {
      replaysUnderWay--;
    }
  }

  /// Runs just after a save, when a dead letter is still due only if it has not been taken.
  private void takeReplays() {
    if (replaysUnderWay == 0 && engine != null) {
      var due =
          progress.dueReplays(delivery().name(), clock.instant(), REPLAYS_AT_ONCE, REPLAY_BYTES);
      replaysUnderWay = due.size();
      admit(due.stream().map(letter -> Cargo.unpack(delivery(), letter)).toList());
    }
  }

  private void reportGap(long offsets) {
    logbook.lost(offsets);
    reporter.gap(offsets);
  }

  private boolean save() {
    var moved = feed.moved();
    if (!logbook.save(moved, reporter.report())) {
      return false;
    }
    feed.markSaved(moved);
    lastSave = System.nanoTime();
    return true;
  }

  private Delivery delivery() {
    return obeyed.delivery();
  }

  /// Lets the calls in flight end, and saves what came of them.
  void finishUp() {
    stopEngine();
    save();
  }

  @Override
  public void close() {
    stopEngine();
    feed.close();
  }
}
