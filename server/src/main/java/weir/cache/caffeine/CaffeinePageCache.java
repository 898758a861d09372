package weir.cache.caffeine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import weir.cache.PageCache;
import weir.value.Bytes;

final class CaffeinePageCache implements PageCache {
  private static final int ENTRY_BYTES = 160;

  private final Cache<String, Bytes> pages;

  CaffeinePageCache(Caffeine<Object, Object> builder) {
    pages =
        builder
            .weigher((String key, Bytes page) -> ENTRY_BYTES + 2 * key.length() + page.length())
            .build();
  }

  @Override
  public Optional<Bytes> get(String key) {
    return Optional.ofNullable(pages.getIfPresent(key));
  }

  @Override
  public void put(String key, Bytes page) {
    if (page.length() <= LARGEST_PAGE_BYTES) {
      pages.put(key, Bytes.of(page.toArray()));
    }
  }
}
