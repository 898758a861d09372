package weir.delivery;

import org.jspecify.annotations.Nullable;
import weir.catalog.DeliveryOrders.Orders;
import weir.engine.Engine;
import weir.rules.Delivery;

/// Lets calls start only on fresh orders. Whoever pauses, rewinds or changes a delivery, or takes
/// it over, so knows that no call starts under the old orders once those have gone stale, even if
/// this node hangs. Safe to share between threads.
final class Gate {
  /// What the catalog said, and the `System.nanoTime()` until which it may be believed.
  record Briefing(Delivery delivery, Orders orders, long trustedUntil) {
    boolean asksTheSameAs(Briefing other) {
      return delivery.equals(other.delivery) && orders.generation() == other.orders.generation();
    }
  }

  private Briefing latest;
  private Briefing obeyed;
  private @Nullable Engine<?> engine;

  Gate(Briefing first) {
    latest = first;
    obeyed = first;
  }

  synchronized Briefing latest() {
    return latest;
  }

  synchronized void brief(Briefing briefing) {
    latest = briefing;
    apply();
  }

  /// Takes charge of an engine that was set up by `briefing`.
  synchronized void guard(Engine<?> started, Briefing briefing) {
    engine = started;
    obeyed = briefing;
    apply();
  }

  /// Keeps the engine from starting another call, whatever orders come.
  synchronized void shut() {
    if (engine != null) {
      engine.allowUntil(System.nanoTime());
      engine = null;
    }
  }

  private void apply() {
    if (engine != null) {
      boolean open = latest.asksTheSameAs(obeyed) && !latest.orders().paused();
      engine.allowUntil(open ? latest.trustedUntil() : System.nanoTime());
    }
  }
}
