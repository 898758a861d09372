package weir.cache.caffeine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.cache.LatestRecords;
import weir.record.Partition;
import weir.value.Bytes;

final class CaffeineLatestRecords implements LatestRecords {
  private static final int ENTRY_BYTES = 400;
  private static final int OFFSET_BYTES = 64;

  /// @param envelope null once forgotten. The offsets stay, so that no older record takes its place
  private record Shown(@Nullable Bytes envelope, Map<Partition, Long> offsets) {
    int weight() {
      int content = envelope == null ? 0 : envelope.length();
      return ENTRY_BYTES + OFFSET_BYTES * offsets.size() + content;
    }
  }

  private final Cache<String, Shown> sources;

  CaffeineLatestRecords(Caffeine<Object, Object> builder) {
    sources = builder.weigher((String _, Shown shown) -> shown.weight()).build();
  }

  @Override
  public CompletableFuture<Void> put(List<Update> updates) {
    for (var update : updates) {
      sources.asMap().compute(update.source(), (_, shown) -> apply(update, shown));
    }
    return CompletableFuture.allOf();
  }

  private static Shown apply(Update update, @Nullable Shown shown) {
    var position = update.position();
    var offsets = new HashMap<Partition, Long>();
    if (shown != null) {
      if (shown.offsets().getOrDefault(position.partition(), -1L) >= position.offset()) {
        return shown;
      }
      offsets.putAll(shown.offsets());
    }
    offsets.put(position.partition(), position.offset());
    // The envelope may be a stretch of a whole request, which must not be kept alive.
    return new Shown(Bytes.of(update.envelope().toArray()), offsets);
  }

  @Override
  public Optional<Bytes> get(String source) {
    return Optional.ofNullable(sources.getIfPresent(source)).map(Shown::envelope);
  }

  @Override
  public void forget(String source, Predicate<Bytes> doomed) {
    var shown = sources.getIfPresent(source);
    if (shown != null && shown.envelope() != null && doomed.test(shown.envelope())) {
      sources.asMap().replace(source, shown, new Shown(null, shown.offsets()));
    }
  }
}
