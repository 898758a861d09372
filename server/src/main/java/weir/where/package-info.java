/// The language in which users select records, and what it means.
@NullMarked
package weir.where;

import org.jspecify.annotations.NullMarked;
