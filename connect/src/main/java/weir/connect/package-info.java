/// The delivery engine as a Kafka Connect sink plugin.
@NullMarked
package weir.connect;

import org.jspecify.annotations.NullMarked;
