/// Keeps records in a MongoDB collection.
@NullMarked
package weir.store.mongo;

import org.jspecify.annotations.NullMarked;
