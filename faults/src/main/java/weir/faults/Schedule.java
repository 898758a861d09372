package weir.faults;

import java.util.List;
import weir.faults.rig.Fault;

/// Chooses a run's faults, round by round.
interface Schedule {
  /// The faults to have at once, in the order in which to begin them. None ends the run.
  List<Fault> next(long acknowledgedRecords);
}
