package weir.delivery;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import weir.catalog.Catalog;
import weir.catalog.DeliveryOrders;
import weir.catalog.DeliveryOrders.Orders;
import weir.catalog.DeliveryProgress;
import weir.concurrent.Chore;
import weir.concurrent.Mirror;
import weir.delivery.Gate.Briefing;
import weir.log.Log;
import weir.rules.Delivery;
import weir.rules.Pipeline;

/// Runs each delivery that no other node runs.
///
/// One node at a time owns a delivery, so `rate` and `concurrency` are totals, and a node that
/// joins disturbs nothing. The others stand by, and take over when its heartbeat stops.
public final class DeliveryRole implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);
  private static final Duration BEAT_EVERY = Duration.ofSeconds(2);
  private static final Duration SILENCE_BEFORE_TAKEOVER = Duration.ofSeconds(8);

  /// How long a node that stops waits for calls in flight.
  private static final Duration LEAVING_GRACE = Duration.ofSeconds(10);

  /// When this node first saw a heartbeat, by its own timer: no two clocks are compared.
  private record Sighting(Instant heartbeat, long nanos) {}

  private final String node = UUID.randomUUID().toString();
  private final Log log;
  private final DeliveryOrders orders;
  private final DeliveryProgress progress;
  private final Supplier<Pipeline> newestPipeline;
  private final InstantSource clock;
  private final boolean alone;
  private final Map<String, Courier> couriers = new ConcurrentHashMap<>();
  private final Map<String, Sighting> sightings = new HashMap<>();

  /// For each delivery, whether this node's last claim was against an owner that may still live.
  private final Map<String, Boolean> seized = new HashMap<>();

  private final Chore looking;
  private long lastBeat = System.nanoTime();
  private volatile boolean closing;

  /// Starts the role.
  ///
  /// @param newestPipeline asks the catalog each time
  /// @param alone whether no other process can be using the catalog, so that any other owner is
  ///   dead
  public DeliveryRole(
      Log log,
      Catalog catalog,
      Supplier<Pipeline> newestPipeline,
      InstantSource clock,
      boolean alone) {
    this.log = log;
    this.orders = catalog.deliveryOrders();
    this.progress = catalog.deliveryProgress();
    this.newestPipeline = newestPipeline;
    this.clock = clock;
    this.alone = alone;
    this.looking = Chore.every(LOOK_EVERY, "deliveries", this::look);
  }

  private void look() {
    long trustedUntil = System.nanoTime() + Mirror.TRUSTED_FOR.toNanos();
    // In this order, the places of a new topic are never paired with the old topic.
    var standing = orders.all();
    var deliveries = closing ? Map.<String, Delivery>of() : newestPipeline.get().deliveries();
    couriers.forEach((name, courier) -> {
      var its = standing.get(name);
      if (!deliveries.containsKey(name) || its == null || !node.equals(its.owner())) {
        courier.dismiss();
      }
    });
    for (var delivery : deliveries.values()) {
      var its = standing.get(delivery.name());
      if (its != null) {
        follow(new Briefing(delivery, its, trustedUntil));
      }
    }
    couriers.forEach((name, courier) -> {
      if (courier.hasLeft()) {
        orders.release(name, node);
        couriers.remove(name);
      }
    });
    if (System.nanoTime() - lastBeat > BEAT_EVERY.toNanos()) {
      lastBeat = System.nanoTime();
      couriers.keySet().forEach(name -> orders.beat(name, node, clock.instant()));
      abandonOrphanedReplays();
    }
  }

  private void follow(Briefing briefing) {
    var name = briefing.delivery().name();
    var its = briefing.orders();
    if (node.equals(its.owner())) {
      couriers
          .computeIfAbsent(
              name,
              _ ->
                  Courier.start(
                      log, progress, node, clock, briefing, seized.getOrDefault(name, false)))
          .brief(briefing);
    } else if (!couriers.containsKey(name)
        && (its.owner() == null || alone || isSilent(name, its))) {
      seized.put(name, its.owner() != null && !alone);
      orders.claim(name, its, node, clock.instant());
    }
  }

  private boolean isSilent(String name, Orders its) {
    var first =
        sightings.merge(
            name,
            new Sighting(its.heartbeat(), System.nanoTime()),
            (before, now) -> before.heartbeat().equals(now.heartbeat()) ? before : now);
    return System.nanoTime() - first.nanos() > SILENCE_BEFORE_TAKEOVER.toNanos();
  }

  /// Whoever waits for such a replay would otherwise wait for ever.
  private void abandonOrphanedReplays() {
    for (var name : progress.withReplays()) {
      if (!newestPipeline.get().deliveries().containsKey(name)) {
        progress.abandonReplays(name);
      }
    }
  }

  /// Lets calls in flight end, saves, and frees the deliveries for another node to take at once.
  /// One whose calls outlast the grace is not freed, so its next owner waits for them.
  @Override
  public void close() {
    closing = true;
    long deadline = System.nanoTime() + LEAVING_GRACE.toNanos();
    while (!couriers.isEmpty() && System.nanoTime() - deadline < 0) {
      Uninterruptibles.sleepUninterruptibly(LOOK_EVERY);
    }
    looking.close();
  }
}
