package weir.cache;

import java.time.Duration;
import java.util.Optional;
import weir.value.Bytes;

/// Replies to queries, kept for a few minutes within a bounded space. A key must hold everything
/// that its reply depends on, because nothing is ever invalidated. Safe to share between threads.
public interface PageCache {
  Duration LIFETIME = Duration.ofMinutes(5);

  /// Larger pages are not kept.
  int LARGEST_PAGE_BYTES = 2 << 20;

  /// Blocks briefly. A cache that is away has nothing.
  Optional<Bytes> get(String key);

  /// Neither waits nor fails. A later [#get] through this object sees the page if it was kept.
  void put(String key, Bytes page);
}
