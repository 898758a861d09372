package weir.store;

/// Names one record. Ids are unique within a source.
public record RecordRef(String source, String recordId) {}
