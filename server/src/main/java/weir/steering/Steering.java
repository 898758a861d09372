package weir.steering;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.catalog.Catalog;
import weir.catalog.DeliveryOrders;
import weir.catalog.DeliveryOrders.Orders;
import weir.catalog.DeliveryProgress;
import weir.concurrent.Mirror;
import weir.fault.Outage;
import weir.fault.Problem;
import weir.log.Extent;
import weir.log.Log;
import weir.record.Partition;
import weir.rules.Delivery;
import weir.rules.Pipeline;
import weir.settings.Suggestions;

/// Reads how deliveries stand, and gives them orders. Blocks; safe to share between threads.
public final class Steering {
  private static final Duration SKIP_PATIENCE = Duration.ofSeconds(5);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  private final Log log;
  private final DeliveryOrders orders;
  private final DeliveryProgress progress;
  private final Supplier<Pipeline> newestPipeline;
  private final InstantSource clock;

  public Steering(
      Log log, Catalog catalog, Supplier<Pipeline> newestPipeline, InstantSource clock) {
    this.log = log;
    this.orders = catalog.deliveryOrders();
    this.progress = catalog.deliveryProgress();
    this.newestPipeline = newestPipeline;
    this.clock = clock;
  }

  /// In the order of the pipeline file.
  public List<DeliveryStatus> list() {
    var deliveries = newestPipeline.get().deliveries().values();
    var standing = deliveries.isEmpty() ? Map.<String, Orders>of() : orders.all();
    var extents = extentsOf(deliveries.stream().map(Delivery::topic).distinct().toList());
    var all = new ArrayList<DeliveryStatus>();
    for (var delivery : deliveries) {
      var its = standing.get(delivery.name());
      if (its != null) {
        var held = extents.get(delivery.topic());
        progress
            .get(delivery.name())
            .ifPresent(
                saved -> all.add(new DeliveryStatus(delivery, its, saved, held, clock.instant())));
      }
    }
    return all;
  }

  /// Leaves out what cannot be read. That lag is then unknown, and the rest is still worth seeing.
  private Map<String, Map<Partition, Extent>> extentsOf(List<String> topics) {
    var extents = new HashMap<String, Map<Partition, Extent>>();
    for (var topic : topics) {
      try {
        extents.put(topic, log.extents(topic));
      } catch (Outage _) {
        if (logIsAway()) {
          break;
        }
      }
    }
    return extents;
  }

  private boolean logIsAway() {
    try {
      log.check();
      return false;
    } catch (Outage _) {
      return true;
    }
  }

  /// Throws a [Problem] if there is no such delivery, as do all that take a name.
  public DeliveryStatus get(String name) {
    return list().stream()
        .filter(status -> status.name().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(name));
  }

  /// Once this returns no call starts, on any node. Calls in flight run to their end.
  public void pause(String name) {
    orders.pause(named(name).name());
    Mirror.outwaitCopies();
  }

  /// Also ends a back-off.
  public void resume(String name) {
    orders.resume(named(name).name());
  }

  /// Makes a dead letter of the blocking record, and waits a little for that to show.
  ///
  /// @param expectedId refuses the skip if another record blocks by now
  public void skip(String name, @Nullable String expectedId) {
    var id =
        blockingId(named(name).name())
            .filter(found -> expectedId == null || found.equals(expectedId))
            .orElseThrow(() ->
                new Problem(
                    409,
                    "not_blocked",
                    (expectedId == null ? "No record blocks " : "That record no longer blocks ")
                        + name
                        + ", so nothing was skipped."));
    orders.skip(name, id);
    long deadline = System.nanoTime() + SKIP_PATIENCE.toNanos();
    while (blockingId(name).filter(id::equals).isPresent() && System.nanoTime() - deadline < 0) {
      Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
    }
  }

  private Optional<String> blockingId(String name) {
    return progress
        .get(name)
        .map(saved -> saved.report().blocking())
        .map(blocking -> blocking.id());
  }

  /// Sends again all that reached the topic from `time` on and is still there.
  public void rewind(String name, Instant time) {
    orders.rewind(name, log.offsetsAt(named(name).topic(), time));
    Mirror.outwaitCopies();
  }

  private Delivery named(String name) {
    var delivery = newestPipeline.get().deliveries().get(name);
    if (delivery == null) {
      throw unknown(name);
    }
    return delivery;
  }

  private Problem unknown(String name) {
    var known = newestPipeline.get().deliveries().keySet();
    return Problem.notFound(
        "There is no delivery "
            + name
            + ". "
            + (known.isEmpty() ? "The pipeline has none." : Suggestions.hint(name, known)));
  }
}
