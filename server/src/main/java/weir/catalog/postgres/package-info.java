/// The catalog in Postgres.
@NullMarked
package weir.catalog.postgres;

import org.jspecify.annotations.NullMarked;
