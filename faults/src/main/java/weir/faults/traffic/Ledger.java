package weir.faults.traffic;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import weir.faults.history.Kind;
import weir.faults.history.Reply;
import weir.faults.history.Request;

/// Sends requests, and writes down what came of each attempt. Safe to share between threads.
final class Ledger {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

  private final Calls calls;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final AtomicLong acknowledged = new AtomicLong();
  private final AtomicLong awaited = new AtomicLong();

  Ledger(Calls calls) {
    this.calls = calls;
  }

  /// Sends as a careful client does: again after a refusal, and after an unknown outcome only if
  /// the request has a key. With `twice`, a keyed request is also sent from a second thread.
  Request send(Draft draft, boolean twice) throws InterruptedException {
    var replies = new java.util.concurrent.CopyOnWriteArrayList<Reply>();
    var request = new Request(draft.records(), replies);
    requests.add(request);
    try (var twin = Executors.newVirtualThreadPerTaskExecutor()) {
      if (twice && draft.idempotencyKey() != null) {
        var _ = twin.submit(() -> replies.add(calls.ingest(draft)));
      }
      while (true) {
        var reply = calls.ingest(draft);
        replies.add(reply);
        if (!isWorthRetrying(draft, reply)) {
          break;
        }
        Thread.sleep(RETRY_PAUSE);
      }
    }
    if (request.wasAcknowledged()) {
      acknowledged.addAndGet(draft.records().size());
      awaited.addAndGet(
          draft.records().stream()
              .filter(sent -> sent.key() != null && sent.kind() == Kind.GOOD)
              .count());
    } else {
      Thread.sleep(RETRY_PAUSE);
    }
    return request;
  }

  // A request without a key is given up, so that the ledger has some that stay refused or unknown.
  private static boolean isWorthRetrying(Draft draft, Reply reply) {
    return switch (reply) {
      case Reply.Refused _, Reply.Unknown _ -> draft.idempotencyKey() != null && !draft.malformed();
      case Reply.Acknowledged _, Reply.Wrong _ -> false;
    };
  }

  long acknowledgedRecords() {
    return acknowledged.get();
  }

  /// How many of the acknowledged records must be delivered.
  long recordsToDeliver() {
    return awaited.get();
  }

  List<Request> requests() {
    return List.copyOf(requests);
  }
}
