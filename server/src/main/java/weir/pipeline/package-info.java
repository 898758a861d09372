/// The versions of the pipeline file: loading, applying and trying them.
@NullMarked
package weir.pipeline;

import org.jspecify.annotations.NullMarked;
