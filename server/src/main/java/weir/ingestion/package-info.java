/// The ingestion role: checks requests and puts their records on the log.
@NullMarked
package weir.ingestion;

import org.jspecify.annotations.NullMarked;
