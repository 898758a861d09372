/// Waits for records to settle, and measures how far processing is behind.
@NullMarked
package weir.settlement;

import org.jspecify.annotations.NullMarked;
