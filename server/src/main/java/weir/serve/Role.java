package weir.serve;

import static weir.fault.Dependency.CACHE;
import static weir.fault.Dependency.CATALOG;
import static weir.fault.Dependency.LOG;
import static weir.fault.Dependency.STORE;

import java.util.Locale;
import java.util.Set;
import weir.fault.Dependency;
import weir.log.Topics;

/// The parts of Weir that can run in processes of their own.
enum Role {
  INGESTION,
  PROCESSING,
  QUERY,
  DELIVERY;

  Set<Dependency> uses() {
    return switch (this) {
      case INGESTION -> Set.of(LOG, CATALOG, CACHE);
      case PROCESSING -> Set.of(LOG, CATALOG, STORE);
      case QUERY -> Set.of(LOG, CATALOG, STORE, CACHE);
      case DELIVERY -> Set.of(LOG, CATALOG);
    };
  }

  /// Those of [#uses] without which it can do nothing useful.
  Set<Dependency> cannotWorkWithout() {
    return switch (this) {
      case INGESTION -> Set.of(LOG);
      case QUERY -> Set.of(CATALOG, STORE);
      case PROCESSING, DELIVERY -> uses();
    };
  }

  /// The topics that it writes or reads, and so checks at start.
  Set<String> topics() {
    return switch (this) {
      case INGESTION -> Set.of(Topics.RAW);
      case PROCESSING -> Set.of(Topics.RAW, Topics.DEAD_LETTERS, Topics.PROCESSED);
      case QUERY -> Set.of();
      case DELIVERY -> Set.of(Topics.DEAD_LETTERS, Topics.PROCESSED);
    };
  }

  /// Those of [#topics] that it needs permission to write.
  Set<String> writes() {
    return this == DELIVERY ? Set.of(Topics.DEAD_LETTERS) : topics();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
