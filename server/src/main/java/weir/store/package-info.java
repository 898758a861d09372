/// The port to the place where cleaned records are kept.
@NullMarked
package weir.store;

import org.jspecify.annotations.NullMarked;
