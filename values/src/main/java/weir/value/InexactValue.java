package weir.value;

import org.jspecify.annotations.Nullable;

/// A value that cannot be kept exactly. The message names the field and never quotes the value.
public final class InexactValue extends RuntimeException {
  private final String reason;
  private final @Nullable String field;

  /// Takes a `reason` that completes "The value at FIELD ...".
  public InexactValue(String reason) {
    this(reason, null);
  }

  private InexactValue(String reason, @Nullable String field) {
    super(
        "The value " + (field == null ? "" : "at " + field + " ") + reason + ".",
        null,
        false,
        false);
    this.reason = reason;
    this.field = field;
  }

  /// The same fault, seen from the object that holds the value under `name`.
  public InexactValue inside(String name) {
    return new InexactValue(reason, field == null ? name : name + "." + field);
  }

  /// The names that lead to the value, joined by dots. Positions in arrays are left out.
  public @Nullable String field() {
    return field;
  }
}
