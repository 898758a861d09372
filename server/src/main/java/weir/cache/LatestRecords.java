package weir.cache;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import weir.record.Position;
import weir.value.Bytes;

/// Each source's newest raw record, kept for 30 minutes. Safe to share between threads.
public interface LatestRecords {
  Duration LIFETIME = Duration.ofMinutes(30);

  record Update(String source, Position position, Bytes envelope) {}

  /// Applies the updates in order, passing over any whose source has already shown a later offset
  /// of the same partition. It never blocks. The future completes when they are written or after a
  /// short deadline, and never fails: ingestion goes on without the cache.
  CompletableFuture<Void> put(List<Update> updates);

  /// Blocks, and throws [weir.fault.Outage] if the cache is away.
  Optional<Bytes> get(String source);

  /// Forgets the source's record if `doomed` says so and no newer one has arrived meanwhile.
  /// Blocks, and throws [weir.fault.Outage] if the cache is away.
  void forget(String source, Predicate<Bytes> doomed);
}
