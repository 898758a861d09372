package weir.processing;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.Catalog;
import weir.catalog.Lease;
import weir.catalog.Ledger;
import weir.concurrent.Signal;
import weir.concurrent.Trouble;
import weir.concurrent.VirtualThreads;
import weir.log.Log;
import weir.log.Slice;
import weir.log.Subscription;
import weir.log.Topics;
import weir.pipeline.PipelineVersions;
import weir.record.Partition;
import weir.store.RecordStore;

/// One worker: reads the raw topic from the catalog's positions, and settles it batch by batch.
///
/// A batch is read and cleaned while the one before it settles. Any failure is met in one way: the
/// worker gives up its leases, acquires them again, and goes on from wherever the catalog says it
/// is.
public final class Processing implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Processing.class);
  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Subscription subscription;
  private final Ledger ledger;
  private final PipelineVersions pipelines;
  private final InstantSource clock;
  private final Settler settler;
  private final ExecutorService settling =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("settling").factory());
  private final Thread reading =
      Thread.ofPlatform().daemon().name("processing").unstarted(this::run);
  private final Signal stop = new Signal();
  private final Trouble trouble = new Trouble(LOG, "processing");
  private final Map<Partition, Lease> leases = new HashMap<>();
  private CompletableFuture<List<Ledger.Range>> inFlight = completedFuture(List.of());

  private Processing(
      Log log,
      RecordStore store,
      Catalog catalog,
      PipelineVersions pipelines,
      InstantSource clock) {
    this.subscription = log.subscribe(Topics.RAW, Topics.PROCESSING_GROUP);
    this.ledger = catalog.ledger();
    this.pipelines = pipelines;
    this.clock = clock;
    this.settler = new Settler(log, store, catalog, pipelines, clock);
  }

  public static Processing start(
      Log log,
      RecordStore store,
      Catalog catalog,
      PipelineVersions pipelines,
      InstantSource clock) {
    var processing = new Processing(log, store, catalog, pipelines, clock);
    processing.reading.start();
    return processing;
  }

  private void run() {
    try (subscription;
        settling) {
      while (stop.mark() == 0) {
        try {
          step();
        } catch (Lease.Lost lost) {
          LOG.info(lost.getMessage());
          startOver();
        } catch (RuntimeException | OutOfMemoryError failure) {
          trouble.met(failure);
          startOver();
          stop.await(0, RETRY_PAUSE);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void step() {
    acquireNewPartitions();
    var parts = new ArrayList<Part>();
    for (var slice : subscription.poll(POLL)) {
      var lease = leases.get(slice.partition());
      if (lease != null && slice.goesBack()) {
        finishBatchInFlight();
        ledger.goBack(lease, slice.next());
        leases.remove(slice.partition());
      } else if (lease != null) {
        parts.add(clean(lease, slice));
      }
    }
    finishBatchInFlight();
    if (!parts.isEmpty()) {
      inFlight = CompletableFuture.supplyAsync(() -> settler.settle(parts), settling);
    }
  }

  private Part clean(Lease lease, Slice slice) {
    if (slice.from() >= lease.claimEnd()) {
      return new Part(lease, slice, pipelines.current().join(), clock.instant());
    }
    // An earlier holder began these offsets, so they keep its rules, and later ones wait for the
    // next batch.
    var claimed = slice;
    if (slice.next() > lease.claimEnd()) {
      var messages =
          slice.messages().stream()
              .filter(message -> message.position().offset() < lease.claimEnd())
              .toList();
      claimed =
          new Slice(
              slice.partition(),
              slice.from(),
              lease.claimEnd(),
              messages,
              Math.min(slice.lost(), lease.claimEnd() - slice.from()),
              slice.leaderEpoch());
      subscription.seek(slice.partition(), lease.claimEnd(), slice.leaderEpoch());
    }
    return new Part(lease, claimed, pipelines.at(lease.claimVersion()), clock.instant());
  }

  private void finishBatchInFlight() {
    awaitBatchInFlight();
    var batch = inFlight;
    inFlight = completedFuture(List.of());
    var settled = VirtualThreads.join(batch);
    if (!settled.isEmpty()) {
      subscription.report(
          settled.stream().collect(toMap(range -> range.lease().partition(), Ledger.Range::next)));
      trouble.over();
    }
  }

  private void acquireNewPartitions() {
    leases.keySet().retainAll(subscription.assigned());
    leases.keySet().removeAll(subscription.unpositioned());
    if (leases.size() == subscription.assigned().size()) {
      return;
    }
    finishBatchInFlight();
    var known = ledger.settled().keySet().stream().map(Partition::topicId).collect(toSet());
    for (var partition : List.copyOf(subscription.assigned())) {
      if (!leases.containsKey(partition)) {
        if (!known.isEmpty() && known.add(partition.topicId())) {
          LOG.error(
              "The topic {} has been recreated, or the broker replaced. Processing starts at its first message. Whatever the old topic held unprocessed is lost.",
              Topics.RAW);
        }
        var lease = ledger.acquire(partition);
        subscription.seek(partition, lease.next(), lease.leaderEpoch());
        leases.put(partition, lease);
      }
    }
  }

  private void startOver() {
    awaitBatchInFlight();
    inFlight = completedFuture(List.of());
    leases.clear();
    stayInGroup();
  }

  private void awaitBatchInFlight() {
    while (!inFlight
        .handle((_, _) -> true)
        .completeOnTimeout(false, POLL.toMillis(), TimeUnit.MILLISECONDS)
        .join()) {
      stayInGroup();
    }
  }

  /// Polls, and reads nothing. A worker that only waited for a slow server would hold up a
  /// rebalance or drop out of it, and two such workers would take each other's batches without end.
  private void stayInGroup() {
    subscription.pause(subscription.assigned());
    try {
      subscription.poll(Duration.ZERO);
    } catch (RuntimeException failure) {
      trouble.met(failure);
    }
    subscription.pause(Set.of());
  }

  /// Lets the batch in flight finish, if it does so within seconds.
  @Override
  public void close() {
    stop.raise();
    subscription.wake();
    Uninterruptibles.joinUninterruptibly(reading, GRACE);
  }
}
