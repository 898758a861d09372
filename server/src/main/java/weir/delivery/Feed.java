package weir.delivery;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.DeliveryProgress.Place;
import weir.engine.Positions;
import weir.log.Message;
import weir.log.ProcessedMessage;
import weir.log.Slice;
import weir.log.Subscription;
import weir.record.Partition;
import weir.record.Position;
import weir.rules.Delivery;

/// Reads one delivery's messages from its saved places, and knows the places to save next. For one
/// thread.
final class Feed implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Feed.class);

  private final Delivery delivery;
  private final Subscription subscription;
  private final Map<Partition, Place> saved;
  private final LongConsumer onGap;
  private final Positions<Partition> positions = new Positions<>();
  private final Map<Partition, Fences> fences = new HashMap<>();
  private final Map<Partition, Integer> leaderEpochs = new HashMap<>();

  Feed(
      Delivery delivery,
      Subscription subscription,
      Map<Partition, Place> saved,
      LongConsumer onGap) {
    this.delivery = delivery;
    this.subscription = subscription;
    this.saved = new HashMap<>(saved);
    this.onGap = onGap;
  }

  /// Waits for messages, or only for the time if none are `wanted`. Each message holds its
  /// partition's place back until it is passed to [#finish].
  List<Message> poll(Duration timeout, boolean wanted) {
    subscription.unpositioned().forEach(this::position);
    subscription.pause(wanted ? Set.of() : subscription.assigned());
    var messages = new ArrayList<Message>();
    for (var slice : subscription.poll(timeout)) {
      take(slice, messages);
    }
    return messages;
  }

  private void position(Partition partition) {
    var place = saved.getOrDefault(partition, Place.at(Subscription.OLDEST));
    if (!saved.isEmpty()
        && saved.keySet().stream()
            .noneMatch(known -> known.topicId().equals(partition.topicId()))) {
      LOG.error(
          "Topic {} was made anew. Delivery {} reads its partition {} from the start.",
          delivery.topic(),
          delivery.name(),
          partition.number());
    }
    restart(partition, place.fences());
    subscription.seek(partition, place.next(), place.leaderEpoch());
  }

  private void restart(Partition partition, String knownFences) {
    positions.forget(partition::equals);
    fences.put(partition, new Fences(knownFences));
  }

  private void take(Slice slice, List<Message> messages) {
    var partition = slice.partition();
    leaderEpochs.put(partition, slice.leaderEpoch());
    if (slice.goesBack()) {
      restart(partition, "");
    }
    if (slice.lost() > 0) {
      onGap.accept(slice.lost());
    }
    for (var message : slice.messages()) {
      if (!delivery.isOfSources() || isOurs(message)) {
        positions.begin(partition, message.position().offset());
        messages.add(message);
      }
    }
    positions.readUpTo(partition, slice.next());
  }

  private boolean isOurs(Message message) {
    var position = message.position();
    return ProcessedMessage.isFor(delivery.name(), message)
        && ProcessedMessage.writer(message)
            .map(writer -> fences(position.partition()).admits(writer, position.offset()))
            .orElse(true);
  }

  private Fences fences(Partition partition) {
    return fences.computeIfAbsent(partition, _ -> new Fences(""));
  }

  void finish(Position position) {
    positions.finish(position.partition(), position.offset());
  }

  /// The places that differ from those last passed to [#markSaved].
  Map<Partition, Place> moved() {
    var moved = new HashMap<Partition, Place>();
    positions
        .safe()
        .forEach((partition, next) -> {
          var before = saved.get(partition);
          if (before == null || before.next() != next) {
            moved.put(
                partition,
                new Place(
                    next,
                    leaderEpochs.getOrDefault(partition, Subscription.NO_EPOCH),
                    fences(partition).upTo(next)));
          }
        });
    return moved;
  }

  void markSaved(Map<Partition, Place> places) {
    saved.putAll(places);
  }

  @Override
  public void close() {
    subscription.close();
  }
}
