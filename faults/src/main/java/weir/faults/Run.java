package weir.faults;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import weir.faults.rig.Fault;
import weir.faults.rig.Rig;
import weir.faults.rig.TopicDeletion;
import weir.faults.traffic.Receiver;
import weir.faults.traffic.Traffic;

/// One run: under steady traffic, round after round, it breaks a few things, mends them, and waits
/// for Weir to recover by itself.
final class Run {
  private static final int LONGEST_CALM_MILLIS = 1500;
  private static final int LONGEST_FAULT_MILLIS = 3000;

  /// Some faults at once, and the time from their end until new records were delivered.
  record Round(List<Fault> faults, Duration recovery) {}

  private final Plan plan;
  private final Rig rig;
  private final PrintStream out;
  private final Random random;
  private final List<Round> rounds = new ArrayList<>();
  private final Stopwatch clock = Stopwatch.createStarted();

  private Run(Plan plan, Rig rig, PrintStream out) {
    this.plan = plan;
    this.rig = rig;
    this.out = out;
    random = new Random(plan.seed());
  }

  /// Keeps every process's log in `folder`, and tells `out` of each round.
  ///
  /// @throws IllegalStateException if Weir does not recover, or ends by itself
  static Report of(Plan plan, Path folder, PrintStream out)
      throws IOException, InterruptedException {
    try (var rig = new Rig(folder);
        var receiver = new Receiver()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> close(rig)));
      var addresses = plan.layout().start(rig);
      try (var traffic = new Traffic(addresses, receiver, plan.seed())) {
        TopicDeletion.addTo(rig, addresses.brokers(), traffic);
        traffic.start(rig.link("the receiver", receiver.url()), plan.rate());
        return new Run(plan, rig, out).disturb(traffic);
      }
    }
  }

  private static void close(Rig rig) {
    try {
      rig.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Report disturb(Traffic traffic) throws IOException, InterruptedException {
    rig.impossible().forEach((kind, why) -> out.println("Skipping " + kind + ": " + why));
    var schedule = plan.schedule().apply(rig);
    traffic.awaitRoundTrip();
    for (var faults = schedule.next(0);
        !faults.isEmpty();
        faults = schedule.next(traffic.acknowledgedRecords())) {
      out.printf(
          "%4d s, %,9d records: %s",
          clock.elapsed().toSeconds(), traffic.acknowledgedRecords(), faults);
      out.flush();
      rounds.add(new Round(faults, play(faults, traffic)));
      out.printf(", recovered in %.1f s%n", rounds.getLast().recovery().toMillis() / 1e3);
    }
    var history = traffic.history();
    return new Report(plan, clock.elapsed(), rounds, rig.endedByThemselves(), history);
  }

  private Duration play(List<Fault> faults, Traffic traffic)
      throws IOException, InterruptedException {
    rig.expectAllToLast();
    Thread.sleep(random.nextInt(LONGEST_CALM_MILLIS));
    for (var fault : faults) {
      fault.begin().run();
    }
    var shortest = Collections.max(faults.stream().map(Fault::lasts).toList());
    Thread.sleep(
        shortest.plusMillis(random.nextInt(LONGEST_FAULT_MILLIS / 6, LONGEST_FAULT_MILLIS)));
    for (var fault : faults.reversed()) {
      fault.end().run();
    }
    var recovery = Stopwatch.createStarted();
    rig.revive();
    traffic.awaitRoundTrip();
    return recovery.elapsed();
  }
}
