/// Copies of a running Weir's data folder, and the archive that they travel in.
@NullMarked
package weir.backup;

import org.jspecify.annotations.NullMarked;
