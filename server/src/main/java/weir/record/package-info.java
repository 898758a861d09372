/// What a record is, from its envelope on the log to its fate.
@NullMarked
package weir.record;

import org.jspecify.annotations.NullMarked;
