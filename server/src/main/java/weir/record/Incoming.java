package weir.record;

import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// One item of a request's body, checked but not yet given an id.
public sealed interface Incoming {
  /// A valid source name, or [Names#NO_SOURCE] for an invalid line that shows none.
  String source();

  /// Well-formed input.
  ///
  /// @param payload one JSON value of any kind in UTF-8, as it was sent; `null` if it was missing
  record Valid(String source, @Nullable String key, Bytes payload) implements Incoming {}

  /// A malformed or oversized line that the sender asked to have kept as a dead letter.
  record Invalid(String source, String code, String error, Bytes line, boolean truncated)
      implements Incoming {}
}
