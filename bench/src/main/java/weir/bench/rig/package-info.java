/// The processes, servers, records and load that benchmarks are built from.
@NullMarked
package weir.bench.rig;

import org.jspecify.annotations.NullMarked;
