/// Watches and steers deliveries from any node, by way of the catalog.
@NullMarked
package weir.steering;

import org.jspecify.annotations.NullMarked;
