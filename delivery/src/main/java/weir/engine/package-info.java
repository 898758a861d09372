/// Sends records to an HTTP API, singly or in bulk as the backlog asks, in order per key.
@NullMarked
package weir.engine;

import org.jspecify.annotations.NullMarked;
