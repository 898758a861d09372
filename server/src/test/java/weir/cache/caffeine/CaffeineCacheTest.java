package weir.cache.caffeine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import weir.cache.Cache;
import weir.cache.CacheContract;

class CaffeineCacheTest extends CacheContract {
  private volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");

  @Override
  protected Cache emptyCache() {
    return new CaffeineCache(() -> now);
  }

  @Test
  void showsARecordForThirtyMinutes() {
    var start = now;
    put(update("a", 0, 1));

    now = start.plus(Duration.ofMinutes(29));
    assertThat(cache.latest().get("a")).isPresent();
    now = start.plus(Duration.ofMinutes(30));
    assertThat(cache.latest().get("a")).isEmpty();
  }
}
