/// The three ways in which work fails: a bad request, a bad set-up and an absent server.
@NullMarked
package weir.fault;

import org.jspecify.annotations.NullMarked;
