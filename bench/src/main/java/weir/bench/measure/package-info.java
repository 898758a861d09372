/// Rounds, medians, goals and the table that shows them.
@NullMarked
package weir.bench.measure;

import org.jspecify.annotations.NullMarked;
