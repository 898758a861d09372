package weir.steering;

import static weir.operation.Metrics.gauge;
import static weir.operation.Metrics.total;

import io.micrometer.core.instrument.MeterRegistry;
import weir.catalog.DeliveryReport.State;
import weir.operation.Metrics;

/// The `weir_delivery_*` series. What is not known is left out.
public record DeliveryMetrics(Steering steering) implements Metrics.Reading {
  @Override
  public void addTo(MeterRegistry scrape) {
    for (var status : steering.list()) {
      String[] tags = {"delivery", status.name()};
      var lag = status.lag();
      if (lag != null) {
        gauge(
            scrape,
            "weir.delivery.lag",
            "Offsets from the oldest unfinished message on",
            lag,
            tags);
      }
      var seconds = status.secondsToDrain();
      if (seconds != null) {
        gauge(scrape, "weir.delivery.drain.seconds", "The lag at the recent rate", seconds, tags);
      }
      int held = status.state() == State.HELD ? 1 : 0;
      gauge(scrape, "weir.delivery.held", "Whether a fault of the set-up stops it", held, tags);
      var saved = status.saved();
      total(
          scrape,
          "weir.delivery.delivered",
          "Records that the API took",
          saved.totals().delivered(),
          tags);
      gauge(
          scrape,
          "weir.delivery.dead.lettered",
          "Its unresolved dead letters",
          saved.deadLettered(),
          tags);
    }
  }
}
