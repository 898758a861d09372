package weir.faults.history;

import org.jspecify.annotations.Nullable;

/// A record as its sender knows it.
///
/// @param tag a number that no other record has. It is in the payload, so a record is recognised
///   wherever it turns up, under whatever id
/// @param key the source and key within which it is delivered in order; null if no delivery names
///   its source
/// @param fingerprint of the source and the payload that should come out
public record Sent(long tag, String source, @Nullable String key, Kind kind, long fingerprint) {}
