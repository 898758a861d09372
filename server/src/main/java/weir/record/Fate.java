package weir.record;

import org.jspecify.annotations.Nullable;

/// What became of a message. An outage is no fate, so it cannot become a dead letter.
public sealed interface Fate {
  Fate STORED = new Stored();
  Fate DUPLICATE = new Duplicate();

  record Stored() implements Fate {}

  record Duplicate() implements Fate {}

  record Filtered(String step) implements Fate {}

  /// The `error` may quote what was found, so it goes to the dead letter alone. The `code`, `step`
  /// and `field` never hold a value, and are safe to log.
  record DeadLetter(String code, @Nullable String step, @Nullable String field, String error)
      implements Fate {}
}
