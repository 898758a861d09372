package weir.log;

/// The offsets that a partition holds: from `start` up to `end`, counting committed messages only.
public record Extent(long start, long end) {}
