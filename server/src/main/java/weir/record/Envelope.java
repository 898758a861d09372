package weir.record;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// One message of `raw-data-ingested`, as far as it could be read.
public sealed interface Envelope {
  /// A valid source name, or [Names#NO_SOURCE].
  String source();

  @Nullable String recordId();

  @Nullable String batch();

  @Nullable Instant ingestedAt();

  /// A record for the rules to clean.
  ///
  /// @param payload well-formed JSON of any kind
  /// @param webhook whether the id comes from a sender's delivery id, so that a repeat is a
  ///   duplicate whatever its payload
  record Valid(
      String recordId,
      String source,
      @Nullable String batch,
      Instant ingestedAt,
      Bytes payload,
      boolean webhook)
      implements Envelope {}

  /// A message that is no valid envelope, or one in which ingestion has put a line that it could
  /// not read.
  ///
  /// @param truncated whether ingestion clipped that line
  record Invalid(
      @Nullable String recordId,
      String source,
      @Nullable String batch,
      @Nullable Instant ingestedAt,
      Fate.DeadLetter fate,
      boolean truncated)
      implements Envelope {}
}
