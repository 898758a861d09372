/// Copies of SQLite files that are being written to.
@NullMarked
package weir.backup.sqlite;

import org.jspecify.annotations.NullMarked;
