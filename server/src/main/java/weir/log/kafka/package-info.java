/// The log on Apache Kafka, and the broker that runs inside the process.
@NullMarked
package weir.log.kafka;

import org.jspecify.annotations.NullMarked;
