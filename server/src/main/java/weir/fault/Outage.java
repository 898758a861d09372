package weir.fault;

import org.jspecify.annotations.Nullable;

/// A server is away, full or read-only. It says nothing about any record, so it is waited out or
/// answered with 503, and never becomes a dead letter.
public final class Outage extends RuntimeException {
  private final Dependency dependency;

  /// Takes a `reason` that holds no password and no value from a record.
  public Outage(Dependency dependency, String reason, @Nullable Throwable cause) {
    super("The " + dependency + " is unavailable: " + reason, cause);
    this.dependency = dependency;
  }

  public Dependency dependency() {
    return dependency;
  }
}
