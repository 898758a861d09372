package weir.cache.caffeine;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import weir.cache.Cache;
import weir.cache.LatestRecords;
import weir.cache.PageCache;

/// The cache of a Weir that runs as one process. When a part is full, it forgets early.
public final class CaffeineCache implements Cache {
  private static final long LATEST_BYTES = 48 << 20;
  private static final long PAGE_BYTES = 24 << 20;

  private final LatestRecords latest;
  private final PageCache pages;

  public CaffeineCache(InstantSource clock) {
    latest = new CaffeineLatestRecords(bounded(clock, LatestRecords.LIFETIME, LATEST_BYTES));
    pages = new CaffeinePageCache(bounded(clock, PageCache.LIFETIME, PAGE_BYTES));
  }

  private static Caffeine<Object, Object> bounded(
      InstantSource clock, Duration lifetime, long bytes) {
    return Caffeine.newBuilder()
        .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
        .expireAfterWrite(lifetime)
        .maximumWeight(bytes)
        // Eviction on the writer's thread cannot fall behind the writes.
        .executor(Runnable::run);
  }

  @Override
  public LatestRecords latest() {
    return latest;
  }

  @Override
  public PageCache pages() {
    return pages;
  }

  @Override
  public void check() {}

  @Override
  public void close() {}
}
