package weir.cache.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.lettuce.core.ScriptOutputType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.record.Partition;
import weir.value.Bytes;

/// Keeps `latest:SOURCE`, and beside it a hash of the highest offset shown from each partition. One
/// write is in flight at a time, and the updates that arrive meanwhile share the next.
final class RedisLatestRecords implements LatestRecords {
  private static final long BATCH_BYTES = 48 << 20;
  private static final int UPDATE_BYTES = 256;

  // Sent whole each time, which costs Redis a microsecond and cannot fail after its restart.
  private static final byte[] PUT =
      """
      for i = 1, #KEYS / 2 do
        local offsets, partition, offset = KEYS[2*i], ARGV[3*i - 2], ARGV[3*i - 1]
        if tonumber(redis.call('HGET', offsets, partition) or -1) < tonumber(offset) then
          redis.call('HSET', offsets, partition, offset)
          redis.call('EXPIRE', offsets, %1$s)
          redis.call('SET', KEYS[2*i - 1], ARGV[3*i], 'EX', %1$s)
        end
      end
      return 0
      """
          .formatted(LIFETIME.toSeconds())
          .getBytes(UTF_8);

  private static final String FORGET =
      "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0";

  private record Lane(String source, Partition partition) {}

  /// Updates that go in one call: the last of each source and partition, in order of arrival.
  private static final class Batch {
    final long begun = System.nanoTime();
    final SequencedMap<Lane, Update> updates = new LinkedHashMap<>();
    final CompletableFuture<Boolean> written = new CompletableFuture<>();
    final CompletableFuture<Void> over = written.thenRun(() -> {});
    long bytes;

    void add(Update update) {
      var lane = new Lane(update.source(), update.position().partition());
      var before = updates.get(lane);
      boolean wanted =
          before == null
              ? bytes < BATCH_BYTES
              : before.position().offset() < update.position().offset();
      if (wanted) {
        updates.putLast(lane, update);
        bytes += update.envelope().length();
        bytes += before == null ? UPDATE_BYTES : -before.envelope().length();
      }
    }

    long ageNanos() {
      return System.nanoTime() - begun;
    }
  }

  private final Link link;
  private @Nullable Batch inFlight;
  private @Nullable Batch waiting;

  RedisLatestRecords(Link link) {
    this.link = link;
  }

  @Override
  public CompletableFuture<Void> put(List<Update> updates) {
    Batch batch;
    Batch ahead;
    boolean isNew;
    synchronized (this) {
      ahead = inFlight;
      isNew = waiting == null;
      batch = waiting == null ? new Batch() : waiting;
      updates.forEach(batch::add);
      if (ahead == null) {
        inFlight = batch;
      } else {
        waiting = batch;
      }
    }
    if (ahead == null) {
      write(batch);
    }
    if (isNew && !batch.written.isDone()) {
      // Counted from the call ahead, so that behind a stalled one nobody waits at all.
      long left = Link.BRIEFLY.toNanos() - (ahead == null ? 0 : ahead.ageNanos());
      if (left > 0) {
        var _ = batch.written.completeOnTimeout(false, left, NANOSECONDS);
      } else {
        batch.written.complete(false);
      }
    }
    return batch.over;
  }

  private void write(Batch batch) {
    var keys = new ArrayList<String>();
    var arguments = new ArrayList<byte[]>();
    for (var update : batch.updates.values()) {
      keys.add(key(update.source()));
      keys.add("weir:latest-offsets:" + update.source());
      arguments.add(update.position().partition().toString().getBytes(UTF_8));
      arguments.add(Long.toString(update.position().offset()).getBytes(UTF_8));
      arguments.add(update.envelope().toArray());
    }
    var _ =
        link.<Long>call(redis ->
                redis.eval(
                    PUT,
                    ScriptOutputType.INTEGER,
                    keys.toArray(String[]::new),
                    arguments.toArray(byte[][]::new)))
            .whenComplete((_, failure) -> {
              writeNext(failure == null);
              batch.written.complete(failure == null);
            });
  }

  /// After a failure, what waits is dropped with it.
  private void writeNext(boolean healthy) {
    Batch next;
    synchronized (this) {
      next = waiting;
      waiting = null;
      inFlight = healthy ? next : null;
    }
    if (next != null && healthy) {
      write(next);
    } else if (next != null) {
      next.written.complete(false);
    }
  }

  @Override
  public Optional<Bytes> get(String source) {
    return Optional.ofNullable(link.await(redis -> redis.get(key(source)))).map(Bytes::of);
  }

  @Override
  public void forget(String source, Predicate<Bytes> doomed) {
    var keys = new String[] {key(source)};
    get(source)
        .filter(doomed)
        .map(Bytes::toArray)
        .ifPresent(
            shown -> link.<Long>await(r -> r.eval(FORGET, ScriptOutputType.INTEGER, keys, shown)));
  }

  private static String key(String source) {
    return "latest:" + source;
  }
}
