package weir.faults.traffic;

import java.net.URI;
import java.util.List;

/// Where Weir's users find it.
///
/// @param brokers as `bootstrap.servers`
public record Addresses(List<URI> ingestion, List<URI> query, String brokers) {}
