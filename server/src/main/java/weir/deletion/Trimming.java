package weir.deletion;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import weir.catalog.Ledger;
import weir.log.Log;
import weir.log.Topics;
import weir.record.Partition;

/// Deletes from Weir's topics what is older than the log's retention and has been passed by every
/// reader.
public final class Trimming implements Runnable {
  private static final List<String> TOPICS =
      List.of(Topics.RAW, Topics.DEAD_LETTERS, Topics.PROCESSED);
  private static final Set<String> OWN_GROUPS = Set.of(Topics.PROCESSING_GROUP);

  /// Weir's readers other than processing, whose positions are in the catalog and unknown to Kafka.
  public interface Readers {
    /// For each reader of the topic, by a name fit to show, the first offsets that it still needs.
    /// It needs all of a partition that is left out.
    Map<String, Map<Partition, Long>> of(String topic);
  }

  private final Log log;
  private final Ledger ledger;
  private final Readers readers;
  private final Duration retention;
  private final InstantSource clock;

  public Trimming(
      Log log, Ledger ledger, Readers readers, Duration retention, InstantSource clock) {
    this.log = log;
    this.ledger = ledger;
    this.readers = readers;
    this.retention = retention;
    this.clock = clock;
  }

  /// How often [#run] should be called.
  public Duration interval() {
    return Duration.ofSeconds(Math.clamp(retention.toSeconds() / 10, 1, 300));
  }

  @Override
  public void run() {
    for (var topic : TOPICS) {
      var passed = new HashMap<Partition, Long>();
      log.extents(topic).forEach((partition, extent) -> passed.put(partition, extent.end()));
      for (var needed : positions(topic).values()) {
        passed.replaceAll(
            (partition, offset) -> Math.min(offset, needed.getOrDefault(partition, 0L)));
      }
      log.trim(topic, passed, clock.instant().minus(retention), OWN_GROUPS);
    }
  }

  /// Whatever keeps some of the topics' present messages from being trimmed in time. Processing is
  /// left out, since a deletion has waited for it.
  Set<String> blockers() {
    var blockers = new TreeSet<String>();
    for (var topic : TOPICS) {
      var extents = log.extents(topic);
      blockers.addAll(log.trimBlockers(topic, OWN_GROUPS));
      readers
          .of(topic)
          .forEach((reader, needed) -> {
            if (extents.entrySet().stream()
                .anyMatch(entry ->
                    Math.max(entry.getValue().start(), needed.getOrDefault(entry.getKey(), 0L))
                        < entry.getValue().end())) {
              blockers.add(reader);
            }
          });
    }
    return blockers;
  }

  /// When all that is on the topics now will have been trimmed, if nothing blocks it.
  Instant clearBy() {
    return clock.instant().plus(retention).plus(interval().multipliedBy(2));
  }

  private Map<String, Map<Partition, Long>> positions(String topic) {
    var positions = new HashMap<>(readers.of(topic));
    if (topic.equals(Topics.RAW)) {
      positions.put(Topics.PROCESSING_GROUP, ledger.settled());
    }
    return positions;
  }
}
