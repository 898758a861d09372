package weir.log.kafka;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fault.BadSetup;
import weir.log.Extent;
import weir.record.Partition;

/// Deletes the old messages that every reader has passed.
final class Trimmer {
  private static final Logger LOG = LoggerFactory.getLogger(Trimmer.class);

  /// Kafka hands producer ids out from zero upwards, and will never get here.
  private static final long NOBODY = Long.MAX_VALUE;

  private record Cut(Extent extent, long offset) {}

  private final Brokers brokers;
  private final KafkaSettings settings;

  /// What a partition holds when that is nothing but the marker that closed its last segment.
  private final Map<Partition, Extent> onlyMarker = new ConcurrentHashMap<>();

  Trimmer(Brokers brokers, KafkaSettings settings) {
    this.brokers = brokers;
    this.settings = settings;
  }

  /// As [weir.log.Log#trim].
  Set<String> trim(
      String name, Map<Partition, Long> passed, Instant writtenBefore, Set<String> ownGroups) {
    var topic = brokers.life(name).orElse(null);
    if (topic == null || !mayTrim(name)) {
      return Set.of();
    }
    var cuts = due(topic, passed, writtenBefore);
    if (cuts.isEmpty()) {
      return Set.of();
    }
    var holding = new TreeSet<String>();
    var allowed = new HashMap<>(cuts);
    otherGroups(topic, ownGroups)
        .forEach((group, positions) ->
            positions.forEach((partition, position) -> {
              var cut = cuts.get(partition);
              if (cut != null && position < cut.offset()) {
                holding.add(group);
                allowed.merge(
                    partition,
                    new Cut(cut.extent(), position),
                    (a, b) -> a.offset() < b.offset() ? a : b);
              }
            }));
    allowed.values().removeIf(cut -> cut.offset() <= cut.extent().start());
    // Deletion goes by name, so make sure that the offsets are still this topic's.
    if (!allowed.isEmpty() && brokers.life(name).equals(Optional.of(topic))) {
      delete(name, allowed);
      if (writtenBefore.isBefore(Instant.now().minus(TopicConfig.SEGMENT_AGE))) {
        allowed.forEach((partition, cut) -> closeSegmentIfEmptied(topic, partition, cut));
      }
    }
    return Set.copyOf(holding);
  }

  /// As [weir.log.Log#trimBlockers].
  Set<String> blockers(String name, Set<String> ownGroups) {
    var topic = brokers.life(name).orElse(null);
    if (topic == null) {
      return Set.of();
    }
    if (!mayTrim(name)) {
      return Set.of("topic " + name + ", which Weir did not create");
    }
    var extents = brokers.extents(topic);
    var behind = new TreeSet<String>();
    otherGroups(topic, ownGroups)
        .forEach((group, positions) ->
            positions.forEach((partition, position) -> {
              var extent = extents.get(topic.partition(partition.partition()));
              if (extent != null && Math.max(position, extent.start()) < extent.end()) {
                behind.add(group);
              }
            }));
    return Set.copyOf(behind);
  }

  private boolean mayTrim(String name) {
    return settings.trimForeignTopics() || brokers.config(name).isWeirs();
  }

  private Map<TopicPartition, Cut> due(
      TopicLife topic, Map<Partition, Long> passed, Instant writtenBefore) {
    var extents = brokers.extents(topic);
    var time = OffsetSpec.forTimestamp(Math.max(0, writtenBefore.toEpochMilli()));
    var cuts = new HashMap<TopicPartition, Cut>();
    brokers
        .offsets(topic, time)
        .forEach((named, firstYoung) -> {
          var partition = topic.partition(named.partition());
          var extent = extents.get(partition);
          if (extent == null || extent.equals(onlyMarker.get(partition))) {
            return;
          }
          long old = firstYoung < 0 ? extent.end() : Math.min(firstYoung, extent.end());
          long offset = Math.min(old, passed.getOrDefault(partition, 0L));
          if (offset > extent.start()) {
            cuts.put(named, new Cut(extent, offset));
          }
        });
    return cuts;
  }

  /// How far each group has read. A member that has committed nothing yet has read nothing.
  private Map<String, Map<TopicPartition, Long>> otherGroups(TopicLife topic, Set<String> own) {
    var admin = brokers.admin();
    var listing = admin.listGroups(ListGroupsOptions.forConsumerGroups()).all();
    var names = new ArrayList<String>();
    brokers.await(listing, "list the consumer groups").stream()
        .map(GroupListing::groupId)
        .filter(group -> !own.contains(group))
        .forEach(names::add);
    var groups = new HashMap<String, Map<TopicPartition, Long>>();
    var wanted = new ListConsumerGroupOffsetsSpec().topicPartitions(topic.topicPartitions());
    for (var group : names) {
      var action = "describe group " + group + " (Describe)";
      var members = admin.describeConsumerGroups(List.of(group)).all();
      var committed = admin.listConsumerGroupOffsets(Map.of(group, wanted));
      var positions = new HashMap<TopicPartition, Long>();
      brokers.await(Brokers.unless(GroupIdNotFoundException.class, members), action).stream()
          .flatMap(found -> found.values().stream())
          .flatMap(description -> description.members().stream())
          .flatMap(member -> member.assignment().topicPartitions().stream())
          .forEach(partition -> positions.put(partition, 0L));
      brokers
          .await(committed.partitionsToOffsetAndMetadata(group), action)
          .forEach((partition, offset) -> {
            if (offset != null) {
              positions.put(partition, offset.offset());
            }
          });
      groups.put(group, positions);
    }
    return groups;
  }

  private void delete(String name, Map<TopicPartition, Cut> cuts) {
    var records = new HashMap<TopicPartition, RecordsToDelete>();
    cuts.forEach(
        (partition, cut) -> records.put(partition, RecordsToDelete.beforeOffset(cut.offset())));
    brokers.await(brokers.admin().deleteRecords(records).all(), "trim topic " + name + " (Delete)");
  }

  /// Kafka never frees a partition's last segment, and starts a new one only on a write. The end
  /// marker of a transaction that never began is a write that no consumer sees.
  private void closeSegmentIfEmptied(TopicLife topic, TopicPartition partition, Cut cut) {
    long end = cut.extent().end();
    if (cut.offset() < end) {
      return;
    }
    var marker = new AbortTransactionSpec(partition, NOBODY, (short) 0, 0);
    try {
      brokers.await(
          brokers.admin().abortTransaction(marker).all(),
          "close the last segment of " + partition + " (Alter on the cluster)");
      onlyMarker.put(topic.partition(partition.partition()), new Extent(end, end + 1));
    } catch (BadSetup e) {
      LOG.info("{} Its trimmed messages leave the disk after the next write.", e.getMessage());
    }
  }
}
