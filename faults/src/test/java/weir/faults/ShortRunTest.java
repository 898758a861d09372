package weir.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import weir.faults.rig.Fault;
import weir.faults.rig.Layout;
import weir.faults.rig.Rig;
import weir.testing.RealServers;

/// Every kind of fault, in a fixed order: each line is a round. A failure keeps the processes'
/// logs.
@EnabledOnOs(value = OS.LINUX, disabledReason = "The fault harness needs Linux.")
class ShortRunTest {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void embeddedWeirKeepsItsPromises() throws Exception {
    keepsItsPromises(
        Layout.EMBEDDED,
        1000,
        """
        fill-disk the store, stall weir
        recreate-topic processed-data, set-clock-back weir
        lock-store the store, cut the receiver, kill weir
        fill-disk weir, freeze weir, cut weir
        """);
  }

  @Test
  void aClusterKeepsItsPromises() throws Exception {
    // The run starts servers of its own. These variables only show that they are installed.
    Stream.of("POSTGRES", "MONGODB", "REDIS")
        .forEach(server -> RealServers.required("WEIR_TEST_" + server));
    keepsItsPromises(
        Layout.SMALL_CLUSTER,
        60,
        """
        freeze node-a, empty-cache redis, set-clock-back node-b
        recreate-topic raw-data-ingested, stall postgres, lock-store mongodb
        kill node-b, fill-disk broker-0, cut broker-1
        """);
  }

  private void keepsItsPromises(Layout layout, int rate, String script) throws Exception {
    var report =
        Run.of(new Plan(layout, 1, rate, rig -> following(script, rig)), folder, System.out);

    assertThat(report.broken()).as("%s", report).isEmpty();
    var history = report.history();
    assertThat(
            List.of(history.stored(), history.deadLetters(), history.reads(), history.delivered()))
        .as("%s", report)
        .noneMatch(List::isEmpty);
  }

  private static Schedule following(String script, Rig rig) {
    var faults = Maps.uniqueIndex(rig.faults(), Fault::toString);
    var rounds =
        script
            .lines()
            .map(line ->
                Splitter.on(", ")
                    .splitToStream(line)
                    .filter(name ->
                        rig.impossible().keySet().stream()
                            .noneMatch(kind -> name.startsWith(kind.toString())))
                    .map(name -> requireNonNull(faults.get(name), name))
                    .toList())
            .iterator();
    return _ -> rounds.hasNext() ? rounds.next() : List.of();
  }
}
