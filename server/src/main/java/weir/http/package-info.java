/// The HTTP server, and the routes and replies through which roles use it.
@NullMarked
package weir.http;

import org.jspecify.annotations.NullMarked;
