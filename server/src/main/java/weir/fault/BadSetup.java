package weir.fault;

import org.jspecify.annotations.Nullable;

/// Weir cannot run as it was set up, and waiting will not help. The message is all that the user
/// sees, so it names the cause and the cure.
public final class BadSetup extends RuntimeException {
  public BadSetup(String message) {
    super(message);
  }

  public BadSetup(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
