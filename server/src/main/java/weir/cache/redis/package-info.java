/// The cache on a Redis server, shared by all of Weir's processes.
@NullMarked
package weir.cache.redis;

import org.jspecify.annotations.NullMarked;
