package weir.steering;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import weir.catalog.Catalog;
import weir.catalog.DeliveryProgress;
import weir.log.Log;
import weir.pipeline.PipelineVersions;
import weir.record.Partition;
import weir.rules.Delivery;
import weir.rules.Pipeline;

/// Where deliveries start on their topics, and how far they have come. Blocks.
public final class DeliveryPlaces {
  private final Log log;
  private final Catalog catalog;
  private final PipelineVersions pipelines;

  public DeliveryPlaces(Log log, Catalog catalog, PipelineVersions pipelines) {
    this.log = log;
    this.catalog = catalog;
    this.pipelines = pipelines;
  }

  /// The start of each delivery that is new in `next`, or reads another topic there. Ask before
  /// `next` is committed, so that no record under its rules can lie before the start.
  public Map<String, Map<Partition, Long>> starts(Pipeline before, Pipeline next) {
    var starts = new HashMap<String, Map<Partition, Long>>();
    for (var delivery : next.deliveries().values()) {
      var was = before.deliveries().get(delivery.name());
      if (was == null || !was.topic().equals(delivery.topic())) {
        boolean latest = delivery.start() == Delivery.Start.LATEST;
        starts.put(
            delivery.name(),
            Maps.transformValues(log.extents(delivery.topic()), e -> latest ? e.end() : e.start()));
      }
    }
    return starts;
  }

  /// How far each delivery that reads the topic has come.
  public Map<String, Map<Partition, Long>> readersOf(String topic) {
    return pipelines.newest().deliveries().values().stream()
        .filter(delivery -> delivery.topic().equals(topic))
        .collect(toMap(delivery -> "delivery " + delivery.name(), this::passed));
  }

  /// How far one delivery has come in each partition that its topic has now.
  public Map<Partition, Long> passed(Delivery delivery) {
    var places =
        catalog
            .deliveryProgress()
            .get(delivery.name())
            .map(DeliveryProgress.Saved::places)
            .orElse(Map.of());
    var passed = new HashMap<Partition, Long>();
    log.extents(delivery.topic())
        .forEach((partition, extent) -> {
          var place = places.get(partition);
          passed.put(partition, place == null ? extent.start() : place.next());
        });
    return passed;
  }
}
