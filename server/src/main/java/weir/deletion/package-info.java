/// Makes data go away: on request, by retention, and by trimming the topics.
@NullMarked
package weir.deletion;

import org.jspecify.annotations.NullMarked;
