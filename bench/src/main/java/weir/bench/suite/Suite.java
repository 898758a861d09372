package weir.bench.suite;

import static weir.bench.measure.Goal.S1;
import static weir.bench.measure.Goal.S10;
import static weir.bench.measure.Goal.S11;
import static weir.bench.measure.Goal.S12;
import static weir.bench.measure.Goal.S2;
import static weir.bench.measure.Goal.S3;
import static weir.bench.measure.Goal.S4;
import static weir.bench.measure.Goal.S5;
import static weir.bench.measure.Goal.S6;
import static weir.bench.measure.Goal.S7;
import static weir.bench.measure.Goal.S8;
import static weir.bench.measure.Goal.S9;

import java.util.List;
import java.util.Locale;
import weir.bench.measure.Goal;
import weir.bench.rig.Lab;

/// Which benchmark measures which goals.
public enum Suite {
  INGESTION,
  PROCESSING,
  FILES,
  QUERIES,
  DELIVERY,
  STARTUP,
  GROWTH,
  SWEEP;

  public List<Goal> goals() {
    return switch (this) {
      case INGESTION -> List.of(S1, S2, S3);
      case PROCESSING -> List.of(S4);
      case FILES -> List.of(S5, S6);
      case QUERIES -> List.of(S7, S8);
      case DELIVERY -> List.of(S9, S10);
      case STARTUP -> List.of(S11);
      case GROWTH -> List.of(S12);
      case SWEEP -> List.of(Goal.SWEEP);
    };
  }

  public void run(Lab lab) throws Exception {
    switch (this) {
      case INGESTION -> new Ingestion(lab).run();
      case PROCESSING -> new Processing(lab).run();
      case FILES -> new FileLoading(lab).run();
      case QUERIES -> Queries.run(lab);
      case DELIVERY -> new Delivery(lab).run();
      case STARTUP -> new Startup(lab).run();
      case GROWTH -> Growth.run(lab);
      case SWEEP -> Sweep.run(lab);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
