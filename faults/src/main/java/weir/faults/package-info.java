/// Breaks a running Weir in seeded ways, and checks its seven promises afterwards.
@NullMarked
package weir.faults;

import org.jspecify.annotations.NullMarked;
