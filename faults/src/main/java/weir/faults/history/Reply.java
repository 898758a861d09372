package weir.faults.history;

import java.util.List;
import java.util.UUID;

/// What one attempt at a request tells its sender.
public sealed interface Reply {
  /// The log holds every record.
  record Acknowledged(List<UUID> ids, boolean settled) implements Reply {}

  /// Nothing was logged.
  record Refused(String why) implements Reply {}

  /// Any of the records may have been logged.
  record Unknown(String why) implements Reply {}

  /// An answer that this request should never get, such as a 500.
  record Wrong(String answer) implements Reply {}
}
