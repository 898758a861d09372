/// The catalog in an SQLite file.
@NullMarked
package weir.catalog.sqlite;

import org.jspecify.annotations.NullMarked;
