/// The command that measures Weir against its speed goals.
@NullMarked
package weir.bench;

import org.jspecify.annotations.NullMarked;
