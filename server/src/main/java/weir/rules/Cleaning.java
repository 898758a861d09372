package weir.rules;

import weir.record.Fate;
import weir.value.Bytes;

/// What a source's rules make of one payload.
public sealed interface Cleaning {
  /// Holds a compact JSON object in normal form, which either store can keep exactly.
  record Kept(Bytes payload) implements Cleaning {}

  /// Holds a [Fate.Filtered] or a [Fate.DeadLetter].
  record Stopped(Fate fate) implements Cleaning {}
}
