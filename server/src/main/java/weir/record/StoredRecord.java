package weir.record;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// A cleaned record, as the store keeps it.
///
/// @param payload a compact JSON object that has been through the normaliser
/// @param ingestedAt in whole milliseconds, as is `processedAt`
/// @param position where the copy that was stored is on the log
/// @param digest of the raw payload if the id is another producer's, else 0. Two records with one
///   id are copies if their digests are equal
public record StoredRecord(
    String recordId,
    String source,
    @Nullable String batch,
    Bytes payload,
    Instant ingestedAt,
    Instant processedAt,
    long pipelineVersion,
    Position position,
    long digest) {}
