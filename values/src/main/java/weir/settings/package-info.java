/// Reads nested settings strictly, and collects every mistake in them.
@NullMarked
package weir.settings;

import org.jspecify.annotations.NullMarked;
