package weir.ingestion;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.catalog.Catalog;
import weir.catalog.Deletions;
import weir.catalog.IdempotencyKeys;
import weir.concurrent.VirtualThreads;
import weir.fault.Problem;
import weir.format.Bodies;
import weir.http.Request;
import weir.log.AppendFailed;
import weir.log.Log;
import weir.log.Topics;
import weir.record.Incoming;
import weir.record.Position;
import weir.record.RecordIds;
import weir.rules.Pipeline;
import weir.settlement.Watermark;

/// Takes a request's records to the log: all of them, or it says that it did not.
public final class Ingestion implements AutoCloseable {
  /// The memory that a typical body takes on the way to the log, as a multiple of its own size.
  static final int GROWTH = 4;

  /// Reading one body can briefly take a quarter of this, which no budget counts.
  private static final int HEAP_FOR_EACH_READER = 240 << 20;

  /// The first use of a request's key, and its messages if that is this one.
  private record Attempt(IdempotencyKeys.Use first, @Nullable Messages messages) {}

  private final ExecutorService readers =
      Executors.newFixedThreadPool(
          Math.clamp(
              Runtime.getRuntime().maxMemory() / HEAP_FOR_EACH_READER,
              1,
              Runtime.getRuntime().availableProcessors()),
          Thread.ofPlatform().daemon().name("body-reader-", 1).factory());
  private final Log log;
  private final LatestRecords latest;
  private final Admission admission;
  private final Idempotency idempotency;
  private final Deletions deletions;
  private final InstantSource clock;
  private final RecordIds ids;

  public Ingestion(
      Log log, LatestRecords latest, Catalog catalog, Admission admission, InstantSource clock) {
    this.log = log;
    this.latest = latest;
    this.admission = admission;
    this.idempotency = new Idempotency(catalog.idempotencyKeys());
    this.deletions = catalog.deletions();
    this.clock = clock;
    this.ids = new RecordIds(clock, new SplittableRandom(new SecureRandom().nextLong()));
  }

  /// Refuses a request for which there is no room, before its body is read. Never blocks.
  void admit() {
    admission.check();
  }

  /// Never blocks. The future completes once the log holds every record, and fails with a [Problem]
  /// or an [Outage].
  CompletableFuture<Receipt> accept(Request request, @Nullable String source, Pipeline pipeline) {
    if (Submission.isQuickToRead(request)) {
      return submit(request, source, pipeline);
    }
    if (request.isGzipped()) {
      request.expect((1L + GROWTH) * Bodies.claimedLength(request.body()));
    }
    return completedFuture(request)
        .thenComposeAsync(large -> submit(large, source, pipeline), readers);
  }

  private CompletableFuture<Receipt> submit(
      Request request, @Nullable String source, Pipeline pipeline) {
    var submission = Submission.read(request, source, pipeline, clock.instant());
    int maxBytes = log.maxMessageBytes(Topics.RAW);
    var freshIds = ids.reserve(submission.items().size());
    var messages = Messages.of(submission, pipeline, freshIds, false, maxBytes, request::reserve);
    var use = Idempotency.useIn(request, source, submission, freshIds);
    if (use == null) {
      return append(submission, messages, true);
    }
    return idempotency
        .firstUse(use)
        // A repeat lets go of the messages here, so that its own take their place in memory.
        .thenApply(first -> new Attempt(first, first.ids().equals(freshIds) ? messages : null))
        .thenComposeAsync(
            known -> {
              var first = known.first();
              // A known key proves nothing about the log, so every attempt sends all its records.
              var attempt =
                  known.messages() != null
                      ? known.messages()
                      : Messages.of(submission, pipeline, first.ids(), true, maxBytes, _ -> {});
              // A repeat of what has been logged is no news, and must not take latest backwards.
              boolean isNews =
                  first.ids().equals(freshIds)
                      || (!first.logged() && !mayBeDeleted(submission, first.ids()));
              return append(submission, attempt, isNews)
                  .thenCompose(receipt -> idempotency.markLogged(first).thenApply(_ -> receipt));
            },
            Thread::startVirtualThread);
  }

  /// An attempt can reach the log without that being noted, and its records can be deleted since.
  private boolean mayBeDeleted(Submission submission, RecordIds.Block firstIds) {
    var sources = submission.items().stream().map(Incoming::source).collect(toSet());
    return deletions.lastOf(sources).values().stream()
        .anyMatch(time -> !time.isBefore(firstIds.ingestedAt()));
  }

  private CompletableFuture<Receipt> append(
      Submission submission, Messages messages, boolean isNews) {
    return log.append(messages.outgoing())
        .exceptionally(this::refuse)
        .thenCompose(positions -> {
          var receipt =
              new Receipt(
                  submission.items(),
                  messages.recordIds(),
                  Watermark.of(positions),
                  submission.notes());
          return isNews
              ? latest.put(messages.latest(positions)).thenApply(_ -> receipt)
              : completedFuture(receipt);
        });
  }

  private List<Position> refuse(Throwable failure) {
    var kind =
        VirtualThreads.unwrap(failure) instanceof AppendFailed failed
            ? failed.kind()
            : AppendFailed.Kind.OUTCOME_UNKNOWN;
    throw switch (kind) {
      case OVERLOADED -> admission.logIsBehind();
      case UNREACHABLE ->
          new Problem(
              503,
              "log_unavailable",
              "The log is unreachable, and took nothing of this request. Send it again shortly.");
      case OUTCOME_UNKNOWN ->
          new Problem(
              503,
              "outcome_unknown",
              "The log did not confirm every record, and may hold some. Send the request again: with the same Idempotency-Key, that makes no copies.");
    };
  }

  @Override
  public void close() {
    readers.shutdown();
    idempotency.close();
  }
}
