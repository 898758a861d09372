/// Small ways to share and repeat work between threads.
@NullMarked
package weir.concurrent;

import org.jspecify.annotations.NullMarked;
