/// What a user would write in place of Weir.
@NullMarked
package weir.bench.baseline;

import org.jspecify.annotations.NullMarked;
