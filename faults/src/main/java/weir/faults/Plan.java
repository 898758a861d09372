package weir.faults;

import java.util.function.Function;
import weir.faults.rig.Layout;
import weir.faults.rig.Rig;

/// What a run is to do.
///
/// @param rate the most records to offer in a second
record Plan(Layout layout, long seed, int rate, Function<Rig, Schedule> schedule) {}
