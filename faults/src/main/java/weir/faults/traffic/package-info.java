/// Weir's users: those who send, read, operate and receive.
@NullMarked
package weir.faults.traffic;

import org.jspecify.annotations.NullMarked;
