/// The processing role: gives every message of the raw topic exactly one fate.
@NullMarked
package weir.processing;

import org.jspecify.annotations.NullMarked;
