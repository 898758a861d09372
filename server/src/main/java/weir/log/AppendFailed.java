package weir.log;

import org.jspecify.annotations.Nullable;

/// The log did not confirm every message of an append.
public final class AppendFailed extends RuntimeException {
  public enum Kind {
    /// Too much is waiting to be sent. Nothing was logged.
    OVERLOADED,
    /// The broker is away. Nothing was logged.
    UNREACHABLE,
    /// Any of the messages may be on the log, or may yet get there.
    OUTCOME_UNKNOWN
  }

  private final Kind kind;

  public AppendFailed(Kind kind, String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
