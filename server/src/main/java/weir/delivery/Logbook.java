package weir.delivery;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterJson;
import weir.catalog.DeliveryProgress;
import weir.catalog.DeliveryProgress.Holder;
import weir.catalog.DeliveryProgress.Place;
import weir.catalog.DeliveryProgress.Totals;
import weir.catalog.DeliveryProgress.Update;
import weir.catalog.DeliveryReport;
import weir.engine.Refusal;
import weir.log.Log;
import weir.log.Topics;
import weir.record.Fate;
import weir.record.Partition;
import weir.record.Printable;

/// Gathers what became of each message until it is saved, together with the places that pass it.
/// For one thread.
final class Logbook {
  private static final Logger LOG = LoggerFactory.getLogger(Logbook.class);

  private final Log log;
  private final DeliveryProgress progress;
  private final Holder holder;
  private final InstantSource clock;
  private final Map<String, DeadLetter> failed = new HashMap<>();
  private final List<DeadLetter> replayed = new ArrayList<>();
  private final List<DeadLetter> unpublished = new ArrayList<>();
  private long delivered;
  private long empty;
  private long lost;
  private DeliveryReport savedReport;

  Logbook(
      Log log,
      DeliveryProgress progress,
      Holder holder,
      DeliveryProgress.Saved saved,
      InstantSource clock) {
    this.log = log;
    this.progress = progress;
    this.holder = holder;
    this.clock = clock;
    delivered = saved.totals().delivered();
    empty = saved.totals().empty();
    lost = saved.totals().lost();
    savedReport = saved.report();
  }

  void delivered(Cargo cargo) {
    delivered++;
    resolve(cargo);
  }

  void empty(Cargo cargo) {
    empty++;
    resolve(cargo);
  }

  private void resolve(Cargo cargo) {
    if (cargo.replayOf() != null) {
      replayed.add(cargo.replayOf().resolved());
    }
  }

  void refused(Cargo cargo, Refusal refusal) {
    var fate = new Fate.DeadLetter(refusal.code(), null, refusal.field(), refusal.error());
    var failure = DeadLetter.Failure.of(fate, clock.instant());
    var recordId = Printable.orNull(cargo.original().recordId(), 200);
    LOG.warn(
        "Dead letter in delivery {}: recordId={} code={} field={}",
        holder.name(),
        recordId == null ? cargo.id() : recordId,
        failure.code(),
        failure.field());
    if (cargo.replayOf() != null) {
      unpublished.add(cargo.replayOf().reopened(failure));
      replayed.add(unpublished.getLast());
    } else {
      var id = DeadLetter.idOf(DeadLetter.DELIVERY, holder.name(), cargo.id());
      unpublished.add(new DeadLetter(id, holder.name(), cargo.original(), failure));
      failed.put(id, unpublished.getLast());
    }
  }

  void lost(long offsets) {
    lost += offsets;
  }

  /// Saves, unless nothing has changed. Every outcome changes the report's history.
  ///
  /// @return false if the delivery is no longer the holder's
  boolean save(Map<Partition, Place> moved, DeliveryReport report) {
    if (moved.isEmpty() && report.equals(savedReport)) {
      return true;
    }
    int maxBytes = log.maxMessageBytes(Topics.DEAD_LETTERS);
    log.appendAndWait(
        unpublished.stream().map(letter -> DeadLetterJson.message(letter, maxBytes)).toList());
    unpublished.clear();
    var totals = new Totals(delivered, empty, lost);
    if (!progress.save(holder, new Update(totals, report, moved, failed.values(), replayed))) {
      return false;
    }
    failed.clear();
    replayed.clear();
    savedReport = report;
    return true;
  }
}
