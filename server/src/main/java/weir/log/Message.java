package weir.log;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.record.Position;
import weir.value.Bytes;

/// A message read from the log. Any producer may have written it, so nothing in it is trusted.
public record Message(
    Position position,
    Instant timestamp,
    @Nullable Bytes key,
    @Nullable Bytes value,
    Map<String, String> headers) {}
