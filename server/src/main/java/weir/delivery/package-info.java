/// The delivery role: feeds the engine from the log, and keeps its progress in the catalog.
@NullMarked
package weir.delivery;

import org.jspecify.annotations.NullMarked;
