package weir.access;

import java.util.Locale;

/// What a key may do.
public enum Scope {
  /// Send records.
  INGEST,
  /// Read cleaned records and metrics.
  READ,
  /// Read latest records and dead letters, which are unmasked.
  RAW,
  /// Make every change, and do all that the other scopes allow.
  ADMIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
