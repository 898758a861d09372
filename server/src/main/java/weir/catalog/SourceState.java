package weir.catalog;

/// One source, as far as it has settled.
///
/// @param version rises whenever a record of the source settles or is deleted
public record SourceState(String name, Tally tally, long version) {}
