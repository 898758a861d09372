package weir.rules;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One rule of a source. It has no state, so it gives the same result on every node and retry.
///
/// @param label says where the step stands in the file, as in `sensor-* step 2 (cast)`
record Step(String label, Action action) {
  interface Action {
    /// Changes `payload` in place, and returns false to filter the record.
    ///
    /// @throws Rejection to make it a dead letter
    boolean apply(Map<String, @Nullable Object> payload, Instant ingestedAt);
  }
}
