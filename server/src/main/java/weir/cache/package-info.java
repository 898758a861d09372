/// The ports to what may be forgotten at any time: latest records and query pages.
@NullMarked
package weir.cache;

import org.jspecify.annotations.NullMarked;
