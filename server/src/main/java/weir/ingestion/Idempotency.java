package weir.ingestion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.access.Caller;
import weir.catalog.Database;
import weir.catalog.IdempotencyKeys;
import weir.catalog.IdempotencyKeys.Use;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.fault.Problem;
import weir.http.Request;
import weir.record.RecordIds;

/// Gives every attempt of a keyed request the same ids. Requests that wait together share one
/// commit.
final class Idempotency implements AutoCloseable {
  private static final int MAX_KEY_CHARACTERS = 1024;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private record Waiting(Use use, CompletableFuture<Use> first) {}

  private final IdempotencyKeys keys;
  private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
  private final ExecutorService saver =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("idempotency").factory());

  Idempotency(IdempotencyKeys keys) {
    this.keys = keys;
  }

  /// Null if the request has no key, or needs none because a webhook's sender names its deliveries.
  static @Nullable Use useIn(
      Request request, @Nullable String source, Submission submission, RecordIds.Block ids) {
    var key = request.header("Idempotency-Key");
    if (key == null || submission.deliveryId() != null) {
      return null;
    }
    if (key.isBlank() || key.length() > MAX_KEY_CHARACTERS) {
      throw new Problem(
          400,
          "bad_idempotency_key",
          "An Idempotency-Key is 1 to " + MAX_KEY_CHARACTERS + " characters.");
    }
    var path = requireNonNullElse(source, "");
    var owner = request.caller().equals(Caller.ANYONE) ? "webhook " + path : request.caller().id();
    var keyHash = Hashing.sha256().hashString(owner + '/' + key, UTF_8);
    var requestHash =
        Hashing.sha256()
            .newHasher()
            .putString(path + '/', UTF_8)
            .putInt(submission.items().size())
            .putBytes(submission.content().asBuffer())
            .hash();
    return new Use(keyHash.toString(), requestHash.toString(), ids, false);
  }

  /// The first use of the key, which is `use` itself if the key is new.
  CompletableFuture<Use> firstUse(Use use) {
    return save(use)
        .thenApply(first -> {
          if (!first.requestHash().equals(use.requestHash())) {
            throw new Problem(
                422,
                "idempotency_key_reused",
                "This Idempotency-Key was used with another path or body. Use a new key for new records.");
          }
          return first;
        });
  }

  /// Notes that the log holds the request. It never fails, since the records are safe either way.
  CompletableFuture<Use> markLogged(Use use) {
    return use.logged()
        ? completedFuture(use)
        : save(new Use(use.keyHash(), use.requestHash(), use.ids(), true)).exceptionally(_ -> use);
  }

  private CompletableFuture<Use> save(Use use) {
    var first = new CompletableFuture<Use>();
    waiting.add(new Waiting(use, first));
    saver.execute(this::saveWaiting);
    return first
        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(failure -> {
          throw new Outage(Dependency.CATALOG, "it did not save an Idempotency-Key", failure);
        });
  }

  private void saveWaiting() {
    var group =
        Stream.generate(waiting::poll)
            .takeWhile(Objects::nonNull)
            .filter(entry -> !entry.first.isDone())
            .limit(Database.MAX_LIST)
            .toList();
    if (group.isEmpty()) {
      return;
    }
    try {
      var firsts = keys.save(group.stream().map(Waiting::use).toList());
      for (int i = 0; i < group.size(); i++) {
        group.get(i).first.complete(firsts.get(i));
      }
    } catch (RuntimeException failure) {
      group.forEach(entry -> entry.first.completeExceptionally(failure));
    }
  }

  @Override
  public void close() {
    saver.shutdown();
  }
}
