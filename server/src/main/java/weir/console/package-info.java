/// Serves the console's files. In the browser it is a client of the public API like any other.
@NullMarked
package weir.console;

import org.jspecify.annotations.NullMarked;
