/// Real processes on loopback, and the ways to break them.
@NullMarked
package weir.faults.rig;

import org.jspecify.annotations.NullMarked;
