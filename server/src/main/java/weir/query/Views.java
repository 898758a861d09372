package weir.query;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.catalog.SourceState;
import weir.catalog.Sources;
import weir.pipeline.PipelineVersions;
import weir.record.SourcePattern;

/// Resolves source patterns against the catalog. While nothing settles, a repeated request gets the
/// same [View] at the cost of one lookup, however many sources there are.
final class Views {
  private static final int MOST_REMEMBERED_SOURCES = 100_000;

  /// What a view costs by itself, counted in sources.
  private static final int OVERHEAD = 50;

  private record Key(Wanted wanted, @Nullable String time) {}

  private record Generation(Sources.Snapshot snapshot, LoadingCache<Key, View> views) {}

  private final Sources sources;
  private final PipelineVersions pipelines;
  private volatile @Nullable Generation latest;

  Views(Sources sources, PipelineVersions pipelines) {
    this.sources = sources;
    this.pipelines = pipelines;
  }

  /// Shows all that settled before the call.
  ///
  /// @param time the clock of every source, or null for each one's own
  @SuppressWarnings("ReferenceEquality") // Comparing two snapshots would visit every source.
  View of(Wanted wanted, @Nullable String time) {
    var snapshot = sources.snapshot();
    var generation = latest;
    if (generation == null || generation.snapshot != snapshot) {
      generation = generation(snapshot);
      latest = generation;
    }
    return generation.views.get(new Key(wanted, time));
  }

  private Generation generation(Sources.Snapshot snapshot) {
    var rules = pipelines.at(snapshot.pipelineVersion());
    return new Generation(
        snapshot,
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MOST_REMEMBERED_SOURCES)
            .weigher((Key _, View view) -> OVERHEAD + view.states().size())
            .build(key -> new View(matching(key.wanted, snapshot), rules, key.time)));
  }

  private static List<SourceState> matching(Wanted wanted, Sources.Snapshot snapshot) {
    var found = new TreeMap<String, SourceState>();
    for (var pattern : wanted.patterns()) {
      var prefix = prefix(pattern);
      for (var state : snapshot.byName().tailMap(prefix).values()) {
        var name = state.name();
        if (pattern.isExact() ? !name.equals(prefix) : !name.startsWith(prefix)) {
          break;
        }
        if (wanted.caller().sees(name)
            && (pattern.equals(SourcePattern.ALL) || pattern.matches(name))) {
          found.put(name, state);
        }
      }
    }
    return List.copyOf(found.values());
  }

  private static String prefix(SourcePattern pattern) {
    var text = pattern.text();
    return pattern.isExact() ? text : text.substring(0, text.indexOf('*'));
  }
}
