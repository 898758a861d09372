package weir.steering;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeliveryOrders.Orders;
import weir.catalog.DeliveryProgress.Saved;
import weir.catalog.DeliveryReport.Blocking;
import weir.catalog.DeliveryReport.Mishap;
import weir.catalog.DeliveryReport.Period;
import weir.catalog.DeliveryReport.State;
import weir.log.Extent;
import weir.record.Partition;
import weir.record.SourcePattern;
import weir.rules.Delivery;
import weir.value.Json;

/// How one delivery stands at the moment `now`.
///
/// @param extents what its topic holds, or null if that cannot be read
public record DeliveryStatus(
    Delivery delivery,
    Orders orders,
    Saved saved,
    @Nullable Map<Partition, Extent> extents,
    Instant now) {
  /// Long enough for a takeover to happen first.
  private static final Duration SILENCE_BEFORE_ALARM = Duration.ofSeconds(20);

  private static final Duration RATE_WINDOW = Duration.ofSeconds(15);

  public String name() {
    return delivery.name();
  }

  public State state() {
    if (orders.paused()) {
      return State.PAUSED;
    }
    return isAbandoned() ? State.HELD : saved.report().state();
  }

  private boolean isAbandoned() {
    return orders.heartbeat().plus(SILENCE_BEFORE_ALARM).isBefore(now);
  }

  public @Nullable Mishap lastError() {
    if (isAbandoned()) {
      return new Mishap("No node runs it. Start one with the role delivery.", orders.heartbeat());
    }
    if (extents != null && extents.isEmpty()) {
      return new Mishap(
          "It waits for the topic " + delivery.topic() + ", which does not exist.", now);
    }
    return saved.report().lastError();
  }

  public @Nullable Blocking blocking() {
    return saved.report().blocking();
  }

  /// The offsets from the oldest unfinished message of each partition to its end.
  public @Nullable Long lag() {
    if (extents == null) {
      return null;
    }
    long lag = 0;
    for (var partition : extents.entrySet()) {
      var extent = partition.getValue();
      var place = saved.places().get(partition.getKey());
      lag += Math.max(0, extent.end() - Math.max(extent.start(), place == null ? 0 : place.next()));
    }
    return lag;
  }

  /// Messages finished in a second, of late.
  public double rate() {
    var recent =
        saved.report().history().stream()
            .filter(period -> period.at().plus(RATE_WINDOW).isAfter(now))
            .toList();
    if (recent.isEmpty()) {
      return 0;
    }
    long millis = Math.max(1000, Duration.between(recent.getFirst().at(), now).toMillis());
    return recent.stream().mapToLong(Period::finished).sum() * 1000.0 / millis;
  }

  /// At the recent rate, and if nothing more came. Null while nothing moves.
  public @Nullable Long secondsToDrain() {
    var lag = lag();
    if (lag == null || lag == 0) {
      return lag;
    }
    boolean moving = rate() > 0 && state() != State.PAUSED && state() != State.HELD;
    return moving ? Long.valueOf((long) Math.ceil(lag / rate())) : null;
  }

  /// What a key without `admin` may see: no error, since that may quote a record.
  public Map<String, @Nullable Object> toSummary() {
    return Json.object(
        "name",
        name(),
        "state",
        state().toString(),
        "lag",
        lag(),
        "secondsToDrain",
        secondsToDrain());
  }

  /// Everything but the history.
  public Map<String, @Nullable Object> toJson() {
    var error = lastError();
    var blocking = blocking();
    var json = toSummary();
    json.putAll(
        Json.object(
            "sources", delivery.sources().stream().map(SourcePattern::text).toList(),
            "topic", delivery.topic(),
            "rate", Math.round(rate() * 10) / 10.0,
            "delivered", saved.totals().delivered(),
            "deadLettered", saved.deadLettered(),
            "skipped", saved.totals().empty(),
            "lost", saved.totals().lost(),
            "lastError", error == null ? null : error.text(),
            "lastErrorAt", error == null ? null : error.at(),
            "blocking", blocking == null ? null : blocking.toJson()));
    return json;
  }
}
