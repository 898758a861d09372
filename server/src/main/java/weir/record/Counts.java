package weir.record;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Json;

/// How many messages met each fate. `deleted` is the part of `stored` that has since gone.
public record Counts(long stored, long duplicate, long filtered, long deadLettered, long deleted) {
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

  public static Counts of(Fate fate) {
    return switch (fate) {
      case Fate.Stored _ -> new Counts(1, 0, 0, 0, 0);
      case Fate.Duplicate _ -> new Counts(0, 1, 0, 0, 0);
      case Fate.Filtered _ -> new Counts(0, 0, 1, 0, 0);
      case Fate.DeadLetter _ -> new Counts(0, 0, 0, 1, 0);
    };
  }

  /// A replay moves one count from `deadLettered` to the new fate.
  public static Counts ofReplay(Fate fate) {
    return of(fate).plus(new Counts(0, 0, 0, -1, 0));
  }

  public Counts plus(Counts other) {
    return new Counts(
        stored + other.stored,
        duplicate + other.duplicate,
        filtered + other.filtered,
        deadLettered + other.deadLettered,
        deleted + other.deleted);
  }

  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "stored",
        stored,
        "duplicate",
        duplicate,
        "filtered",
        filtered,
        "deadLettered",
        deadLettered,
        "deleted",
        deleted);
  }
}
