/// JSON values that keep their exact meaning.
@NullMarked
package weir.value;

import org.jspecify.annotations.NullMarked;
