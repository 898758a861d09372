/// The benchmarks, one class for the goals that share a set-up.
@NullMarked
package weir.bench.suite;

import org.jspecify.annotations.NullMarked;
