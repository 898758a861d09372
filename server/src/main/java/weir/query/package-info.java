/// The query role: pages, aggregates, exports and the live tail of stored records.
@NullMarked
package weir.query;

import org.jspecify.annotations.NullMarked;
