/// What was sent and seen in a run, and the checkers that hold it against the promises.
@NullMarked
package weir.faults.history;

import org.jspecify.annotations.NullMarked;
