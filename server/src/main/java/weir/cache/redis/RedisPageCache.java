package weir.cache.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.hash.Hashing;
import io.lettuce.core.ScriptOutputType;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import weir.cache.PageCache;
import weir.value.Bytes;

/// Pages in Redis. All of Weir's processes share one allowance, past which the oldest pages go, so
/// the cache stays bounded on a server that has no `maxmemory`.
final class RedisPageCache implements PageCache {
  private static final int ALLOWANCE_BYTES = 64 << 20;
  private static final int ENTRY_BYTES = 400;
  private static final int UNSENT_BYTES = 8 << 20;

  private static final byte[] PUT =
      """
      local page, ledger, total = KEYS[1], KEYS[2], KEYS[3]
      local size = #ARGV[1] + %s
      redis.call('SET', page, ARGV[1], 'EX', %3$s)
      redis.call('RPUSH', ledger, size .. ' ' .. page)
      local used = tonumber(redis.call('GET', total) or 0) + size
      while used > %2$s do
        local oldest = redis.call('LPOP', ledger)
        if not oldest then used = 0 break end
        local bytes, key = oldest:match('(%%d+) (.+)')
        redis.call('UNLINK', key)
        used = used - bytes
      end
      redis.call('SET', total, used, 'EX', %3$s)
      return redis.call('EXPIRE', ledger, %3$s)
      """
          .formatted(ENTRY_BYTES, ALLOWANCE_BYTES, LIFETIME.toSeconds())
          .getBytes(UTF_8);

  private final Link link;
  private final Semaphore room = new Semaphore(UNSENT_BYTES);

  RedisPageCache(Link link) {
    this.link = link;
  }

  @Override
  public Optional<Bytes> get(String key) {
    try {
      var page = link.call(redis -> redis.get(redisKey(key)));
      return Optional.ofNullable(page.get(Link.BRIEFLY.toMillis(), MILLISECONDS)).map(Bytes::of);
    } catch (ExecutionException | TimeoutException _) {
      return Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  @Override
  public void put(String key, Bytes page) {
    int bytes = page.length() + ENTRY_BYTES;
    if (page.length() <= LARGEST_PAGE_BYTES && room.tryAcquire(bytes)) {
      var keys = new String[] {redisKey(key), "weir:pages:ledger", "weir:pages:bytes"};
      var _ =
          link.<Long>call(redis -> redis.eval(PUT, ScriptOutputType.INTEGER, keys, page.toArray()))
              .whenComplete((_, _) -> room.release(bytes));
    }
  }

  /// A key may be long, and may hold values from a query.
  private static String redisKey(String key) {
    return "weir:page:" + Hashing.sha256().hashUnencodedChars(key);
  }
}
