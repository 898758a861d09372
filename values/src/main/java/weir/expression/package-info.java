/// JSONata expressions that are pure, exact and bounded by work.
@NullMarked
package weir.expression;

import org.jspecify.annotations.NullMarked;
