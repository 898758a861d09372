package weir.format;

import java.util.List;
import weir.record.Incoming;

/// A request's records, in order.
///
/// @param notes sentences for the sender about what was passed over or kept as text
public record Body(List<Incoming> items, List<String> notes) {}
