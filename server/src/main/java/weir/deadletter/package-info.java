/// The workbench for dead letters: looking at them, replaying them and discarding them.
@NullMarked
package weir.deadletter;

import org.jspecify.annotations.NullMarked;
