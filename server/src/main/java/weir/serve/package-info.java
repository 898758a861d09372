/// Starts a node. The only package that names adapters, and knows which servers are embedded.
@NullMarked
package weir.serve;

import org.jspecify.annotations.NullMarked;
