/// Keeps records in one SQLite file.
@NullMarked
package weir.store.sqlite;

import org.jspecify.annotations.NullMarked;
