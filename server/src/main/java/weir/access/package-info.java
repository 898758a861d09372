/// Who is calling, and what they may do.
@NullMarked
package weir.access;

import org.jspecify.annotations.NullMarked;
