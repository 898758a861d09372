package weir.faults.history;

/// What a record is made to be, and so which fate it has earned.
public enum Kind {
  GOOD,
  /// A `drop-if` rule takes it out.
  UNWANTED,
  /// A dead letter under the strict rules, and stored under the lenient ones, as by a replay.
  MENDABLE,
  /// Fails a `require` rule.
  OUT_OF_RANGE,
  /// Its field [#INEXACT_FIELD] has more digits than Weir keeps.
  INEXACT,
  EMPTY,
  NOT_AN_OBJECT;

  public static final String INEXACT_FIELD = "reading";

  boolean mayBeStored() {
    return this == GOOD || this == MENDABLE;
  }

  boolean mayBeDeadLetter() {
    return this != GOOD && this != UNWANTED;
  }
}
