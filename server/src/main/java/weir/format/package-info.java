/// Reads the bodies and files that users send: JSON, NDJSON and CSV, gzipped or not.
@NullMarked
package weir.format;

import org.jspecify.annotations.NullMarked;
