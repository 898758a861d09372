/// The command line: its entry point, and the commands that talk to a running Weir over HTTP.
@NullMarked
package weir.cli;

import org.jspecify.annotations.NullMarked;
