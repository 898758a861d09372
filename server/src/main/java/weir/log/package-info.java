/// The port to the log: topics of messages in partitions.
@NullMarked
package weir.log;

import org.jspecify.annotations.NullMarked;
