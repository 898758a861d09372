/// What Weir knows about its records: positions, counts, dead letters, rules and keys.
@NullMarked
package weir.catalog;

import org.jspecify.annotations.NullMarked;
