/// What operators ask of any node: health, status, metrics and schemas.
@NullMarked
package weir.operation;

import org.jspecify.annotations.NullMarked;
