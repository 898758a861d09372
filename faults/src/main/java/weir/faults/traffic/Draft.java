package weir.faults.traffic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.faults.history.Sent;

/// A request that is ready to send.
///
/// @param malformed whether its last line is broken off, so that all of it must be refused
/// @param waits whether to ask for `wait=true`
record Draft(
    List<Sent> records,
    String body,
    @Nullable String idempotencyKey,
    boolean malformed,
    boolean waits) {}
