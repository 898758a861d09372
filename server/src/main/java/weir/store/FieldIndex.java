package weir.store;

import weir.record.SourcePattern;
import weir.where.FieldPath;

/// Asks that `=` and `in` on one field of some sources be answered without a scan.
public record FieldIndex(SourcePattern sources, FieldPath field) {}
