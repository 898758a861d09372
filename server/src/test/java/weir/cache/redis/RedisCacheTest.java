package weir.cache.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import io.lettuce.core.RedisClient;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.cache.Cache;
import weir.cache.CacheContract;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.testing.Proxy;
import weir.testing.RealServers;
import weir.value.Bytes;

class RedisCacheTest extends CacheContract {
  private final String url = RealServers.redis();
  @AutoClose private final Proxy proxy = Proxy.to(url);

  @Override
  protected Cache emptyCache() {
    return RedisCache.connect(proxy.url());
  }

  @Test
  void keepsTheLatestRecordAsAPlainStringThatExpires() {
    put(update("hall", 0, 7));
    awaitLatest("hall", "0:7");

    try (var client = RedisClient.create(url);
        var connection = client.connect()) {
      var redis = connection.sync();
      assertThat(redis.get("latest:hall")).isEqualTo("0:7");
      assertThat(redis.keys("latest:*")).containsExactly("latest:hall");
      assertThat(redis.keys("*")).allSatisfy(k -> assertThat(redis.ttl(k)).isBetween(1500L, 1800L));
    }
  }

  @Test
  void startsWhileRedisIsAwayAndReplaysNothingWhenItIsBack() {
    cache.close();
    proxy.cut();
    cache = emptyCache();

    assertThat(cache.latest().put(List.of(update("dropped", 0, 1)))).isCompleted();
    cache.pages().put("key", Bytes.utf8("page"));
    assertThat(cache.pages().get("key")).isEmpty();
    assertThatThrownBy(cache::check).isInstanceOf(Outage.class);
    assertThatThrownBy(() -> cache.latest().get("a")).isInstanceOf(Outage.class);

    for (int offset = 1; offset <= 2; offset++) {
      proxy.restore();
      patiently().untilAsserted(cache::check);
      put(update("a", 0, offset));
      awaitLatest("a", "0:" + offset);
      assertThat(cache.latest().get("dropped")).isEmpty();
      proxy.cut();
      assertThatThrownBy(cache::check).isInstanceOf(Outage.class);
    }
  }

  @Test
  void stopsWaitingForARedisThatHasStalled() {
    proxy.stall();
    put(update("a", 0, 1));
    put(update("a", 0, 2));

    assertThat(cache.latest().put(List.of(update("a", 0, 3)))).isCompleted();
    assertThatThrownBy(cache::check).isInstanceOf(Outage.class);

    proxy.restore();
    patiently().untilAsserted(cache::check);
    put(update("a", 0, 4));
    awaitLatest("a", "0:4");
  }

  @Test
  void refusesAWrongPasswordOrAMalformedUrlWithoutShowingEither() {
    for (var login : List.of("nobody:s3cretword@", "nobody:s3cretword %@")) {
      assertThatThrownBy(() -> RedisCache.connect(url.replace("//", "//" + login)))
          .isInstanceOf(BadSetup.class)
          .hasMessageContaining("--redis")
          .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("s3cret"));
    }
  }
}
