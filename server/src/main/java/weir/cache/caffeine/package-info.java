/// The cache in this process's own memory.
@NullMarked
package weir.cache.caffeine;

import org.jspecify.annotations.NullMarked;
