/// The pipeline file, and the cleaning that it prescribes for each source.
@NullMarked
package weir.rules;

import org.jspecify.annotations.NullMarked;
