package weir.engine;

import java.time.Instant;
import weir.value.Bytes;

/// A record to deliver.
///
/// @param origin the caller's own handle, which comes back in the record's [Outcome]
/// @param id sent as `Idempotency-Key`: printable ASCII that no other record shares
/// @param document the JSON that is sent unless the settings give a `body`
/// @param payload the JSON that expressions read
/// @param time what `$now()` gives in them, so that every attempt sends the same
public record Parcel<T>(
    T origin, String id, Lane lane, Bytes document, Bytes payload, Instant time) {
  /// Records in equal lanes are sent in the order offered, with one call in flight at most.
  ///
  /// @param isKey whether the lane is a record's own key, of which `bulk.unique-keys` allows one in
  ///   a batch, and not a partition or source that merely orders records without keys
  public record Lane(Object name, boolean isKey) {}
}
