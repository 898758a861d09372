package weir.log.kafka;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.log.Slice;
import weir.record.Partition;
import weir.value.Bytes;

/// One Kafka consumer, for one life of a topic. For one thread, apart from [#wake].
final class Reader implements ConsumerRebalanceListener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Reader.class);
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /// The topic was deleted, so nothing more can be read from this life of it.
  static final class TopicGone extends Exception {}

  private final Brokers brokers;
  private final boolean member;
  private final Intake intake = new Intake();
  private final KafkaConsumer<Bytes, Bytes> consumer;
  private final Set<TopicPartition> assigned = new HashSet<>();
  private final Map<TopicPartition, Cursor> cursors = new HashMap<>();
  private final LagReports reports;
  private TopicLife topic;
  private boolean reassigned;

  Reader(Brokers brokers, KafkaSettings settings, TopicLife topic, @Nullable String group) {
    this.brokers = brokers;
    this.topic = topic;
    member = group != null && !settings.alone();
    try {
      consumer = new KafkaConsumer<>(ClientConfig.consumer(settings, group), intake, intake);
    } catch (KafkaException e) {
      throw Failures.ofConstructing(e, settings);
    }
    reports = new LagReports(consumer);
  }

  void start() {
    if (member) {
      consumer.subscribe(List.of(topic.name()), this);
    } else {
      assignAll();
    }
  }

  boolean reads(TopicLife life) {
    return life.id().equals(topic.id());
  }

  /// Takes in partitions that were added to the topic.
  void grow(TopicLife now) {
    if (now.partitions() > topic.partitions()) {
      topic = now;
      if (!member) {
        assignAll();
      }
    }
  }

  private void assignAll() {
    var all = topic.topicPartitions();
    consumer.assign(all);
    onPartitionsAssigned(all.stream().filter(p -> !assigned.contains(p)).toList());
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    // Any position will do, to keep the consumer from looking for a committed one.
    partitions.forEach(partition -> consumer.seek(partition, 0));
    consumer.pause(partitions);
    reassigned |= assigned.addAll(partitions);
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    partitions.forEach(cursors::remove);
    reports.forget(partitions);
    reassigned |= assigned.removeAll(partitions);
  }

  /// Whether partitions came or went since the last call.
  boolean wasReassigned() {
    boolean was = reassigned;
    reassigned = false;
    return was;
  }

  Set<Partition> assigned() {
    return named(assigned.stream());
  }

  Set<Partition> unpositioned() {
    return named(assigned.stream().filter(partition -> !cursors.containsKey(partition)));
  }

  private Set<Partition> named(Stream<TopicPartition> partitions) {
    return partitions.map(p -> topic.partition(p.partition())).collect(toUnmodifiableSet());
  }

  private @Nullable TopicPartition mine(Partition partition) {
    var named = new TopicPartition(topic.name(), partition.number());
    return partition.topicId().equals(topic.id()) && assigned.contains(named) ? named : null;
  }

  void seek(Partition partition, long offset, int leaderEpoch) {
    var mine = mine(partition);
    if (mine != null) {
      var cursor = new Cursor(partition, offset, leaderEpoch);
      consumer.seek(mine, cursor.position());
      cursors.put(mine, cursor);
    }
  }

  List<Slice> poll(Duration timeout, Set<Partition> held) throws TopicGone {
    reports.sendIfDue();
    holdBack(held);
    intake.startPoll();
    try {
      var records = consumer.poll(timeout);
      if (records.nextOffsets().isEmpty()) {
        return List.of();
      }
      if (intake.fetchedMetadata()) {
        requireSameTopic();
      }
      var slices = new ArrayList<Slice>();
      records
          .nextOffsets()
          .forEach((partition, next) -> {
            var cursor = cursors.get(partition);
            if (cursor != null && next.offset() > cursor.next()) {
              slices.add(cursor.take(records.records(partition), next));
            }
          });
      return List.copyOf(slices);
    } catch (OffsetOutOfRangeException e) {
      return returnToRange(e);
    }
  }

  private void holdBack(Set<Partition> held) {
    var paused = consumer.paused();
    for (var partition : cursors.keySet()) {
      boolean hold = !held.isEmpty() && held.contains(topic.partition(partition.partition()));
      if (hold && !paused.contains(partition)) {
        consumer.pause(List.of(partition));
      } else if (!hold && paused.contains(partition)) {
        consumer.resume(List.of(partition));
      }
    }
  }

  /// If there is no answer, whatever was fetched is fetched and checked again.
  private void requireSameTopic() throws TopicGone {
    try {
      if (brokers.life(topic.name()).filter(this::reads).isEmpty()) {
        throw new TopicGone();
      }
    } catch (RuntimeException e) {
      intake.doubt();
      cursors.forEach((partition, cursor) -> consumer.seek(partition, cursor.position()));
      throw e;
    }
  }

  private List<Slice> returnToRange(OffsetOutOfRangeException stray) throws TopicGone {
    var starts = consumer.beginningOffsets(stray.partitions(), PATIENCE);
    requireSameTopic();
    var slices = new ArrayList<Slice>();
    starts.forEach((partition, start) -> {
      var cursor = cursors.get(partition);
      if (cursor == null) {
        return;
      }
      long offset = start;
      if (cursor.next() > start) {
        // Unless Kafka knows where the log was cut, only its start is sure to skip nothing.
        var cut =
            stray instanceof LogTruncationException truncation
                ? truncation.divergentOffsets().get(partition)
                : null;
        offset = cut == null ? start : cut.offset();
        LOG.error(
            "{} no longer reaches offset {}: the brokers lost messages. Reading on from {}.",
            partition,
            cursor.next(),
            offset);
      }
      consumer.seek(partition, offset);
      cursor.jumpTo(offset).ifPresent(slices::add);
    });
    return slices;
  }

  void report(Partition partition, long next) {
    var mine = mine(partition);
    if (mine != null && next >= 0) {
      reports.note(mine, next);
    }
  }

  void wake() {
    consumer.wakeup();
  }

  @Override
  public void close() {
    try {
      reports.send();
      consumer.close(CloseOptions.timeout(PATIENCE));
    } catch (KafkaException e) {
      LOG.debug("The reader of {} did not close cleanly: {}", topic.name(), e.getMessage());
    }
  }
}
