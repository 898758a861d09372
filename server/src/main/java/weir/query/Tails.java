package weir.query;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.access.Keys;
import weir.access.Scope;
import weir.catalog.Ledger;
import weir.concurrent.Trouble;
import weir.fault.Outage;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.log.Log;
import weir.log.Topics;
import weir.record.Envelope;
import weir.store.RecordStore;
import weir.where.Where;

/// Streams records as they settle, until the client leaves, its key is revoked or the node stops.
record Tails(
    Log log, Ledger ledger, RecordStore store, Keys keys, Lane lane, BooleanSupplier stopping) {
  private static final Logger LOG = LoggerFactory.getLogger(Tails.class);
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

  Route route() {
    return Route.get(
            "/api/query/tail",
            "Streams records as they settle. Resumes from the header Last-Event-ID.")
        .needs(Scope.READ)
        .parameters(List.of(Question.SOURCE, Question.WHERE, Question.BATCH))
        .replies(200, "Server-sent events, each with one record as its data.")
        .handle(this::tail);
  }

  private Reply tail(Request request) {
    var wanted = Question.wanted(request);
    var batch = Question.batch(request);
    var where = Question.where(request);
    var lastId = request.header("Last-Event-ID");
    var bookmark =
        lastId == null || lastId.isEmpty()
            ? Bookmark.at(log.extents(Topics.RAW).keySet(), ledger.settled())
            : Bookmark.parse(lastId);
    Predicate<Envelope.Valid> watched =
        envelope ->
            wanted.includes(envelope.source()) && (batch == null || batch.equals(envelope.batch()));
    var authorization = request.header("Authorization");
    BooleanSupplier admitted = () -> admits(authorization);
    var reply =
        Reply.stream("text/event-stream", out -> follow(bookmark, watched, where, admitted, out));
    // Without this, nginx holds events back until its buffer is full.
    return Answers.withCacheStatus(reply, "fwd=bypass").with("X-Accel-Buffering", "no");
  }

  private boolean admits(@Nullable String authorization) {
    var keyring = keys.keyring().join();
    return !keyring.isLocked() || keyring.knows(authorization);
  }

  private void follow(
      Bookmark bookmark,
      Predicate<Envelope.Valid> watched,
      @Nullable Where where,
      BooleanSupplier admitted,
      OutputStream out)
      throws IOException, InterruptedException {
    try (var _ = lane.enter();
        var subscription = log.read(Topics.RAW)) {
      var follower = new Follower(subscription, ledger, store, bookmark, watched);
      var events = new EventStream(out, bookmark, where);
      var trouble = new Trouble(LOG, "a tail");
      while (admitted.getAsBoolean() && !stopping.getAsBoolean()) {
        events.send();
        try {
          follower.step(events);
          trouble.over();
        } catch (Outage outage) {
          trouble.met(outage);
          Thread.sleep(OUTAGE_PAUSE);
        }
      }
    }
  }
}
