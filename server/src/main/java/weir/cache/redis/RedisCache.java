package weir.cache.redis;

import io.lettuce.core.RedisURI;
import io.lettuce.core.api.async.RedisAsyncCommands;
import weir.cache.Cache;
import weir.cache.LatestRecords;
import weir.cache.PageCache;
import weir.fault.BadSetup;

/// The cache on one Redis server, not a Redis cluster.
public final class RedisCache implements Cache {
  private final Link link;
  private final LatestRecords latest;
  private final PageCache pages;

  private RedisCache(Link link) {
    this.link = link;
    latest = new RedisLatestRecords(link);
    pages = new RedisPageCache(link);
  }

  /// Succeeds while Redis is away, and connects when it is back.
  ///
  /// @throws BadSetup if the URL is malformed, or Redis refuses its password or database
  public static RedisCache connect(String url) {
    RedisURI address;
    try {
      address = RedisURI.create(url);
    } catch (IllegalArgumentException | IllegalStateException _) {
      // The exception quotes the URL, password and all.
      throw new BadSetup(
          "--redis is not like redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for"
              + " TLS. In a password, percent-encode all but letters and digits.");
    }
    return new RedisCache(Link.open(address));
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
  public void check() {
    link.await(RedisAsyncCommands::ping);
  }

  @Override
  public void close() {
    link.close();
  }
}
