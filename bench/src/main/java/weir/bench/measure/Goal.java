package weir.bench.measure;

/// The speed goals, which docs/performance.md describes.
public enum Goal {
  S1,
  S2,
  S3,
  S4,
  S5,
  S6,
  S7,
  S8,
  S9,
  S10,
  S11,
  S12,
  /// No goal, and run only when asked for.
  SWEEP
}
