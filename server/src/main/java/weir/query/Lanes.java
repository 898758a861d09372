package weir.query;

import java.time.Duration;

/// The share of a node that readers get. Each kind has its own, so that slow queries and stalled
/// exports hold up neither plain pages nor ingestion.
///
/// @param sending counts the bytes of large replies that clients have yet to read
record Lanes(Lane pages, Lane scans, Lane exports, Lane tails, Lane sending) {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /// Long enough for a tail whose client has left to find out.
  private static final Duration TAIL_PATIENCE = Duration.ofSeconds(5);

  /// Widths allow for the worst case of each kind, such as a page of 8 MiB and its copy.
  static Lanes forThisMachine() {
    long heap = Runtime.getRuntime().maxMemory();
    int cores = Runtime.getRuntime().availableProcessors();
    return new Lanes(
        new Lane("pages", Math.clamp(heap / (100 << 20), 2, 64), PATIENCE),
        new Lane(
            "searches and aggregates",
            Math.clamp(Math.min(cores / 2, heap / (200 << 20)), 3, 32),
            PATIENCE),
        new Lane("exports", Math.clamp(heap / (100 << 20), 2, 32), PATIENCE),
        new Lane("tails", Math.clamp(heap / (30 << 20), 4, 64), TAIL_PATIENCE),
        new Lane("large replies", Math.clamp(heap / 10, 1, Integer.MAX_VALUE), Duration.ZERO));
  }
}
