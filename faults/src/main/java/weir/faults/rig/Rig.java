package weir.faults.rig;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import weir.faults.rig.Fault.Action;
import weir.faults.rig.Fault.Kind;
import weir.faults.traffic.Patience;
import weir.testing.Proxy;

/// The processes, connections, disks and clocks of a run. Each brings its faults as it is added.
public final class Rig implements Closeable {
  private final Path folder;
  private final Closer closer = Closer.create();
  private final List<Program> programs = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Map<Kind, String> impossible = new EnumMap<>(Kind.class);
  private final Queue<String> endedByThemselves = new ConcurrentLinkedQueue<>();

  public Rig(Path folder) {
    this.folder = folder;
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  void add(Fault fault) {
    faults.add(fault);
  }

  /// Takes how long a freeze must last for the program's peers to give up on it.
  void add(Program program, Duration freeze) {
    programs.add(program);
    add(new Fault(Kind.KILL, program.name(), program::kill, Action.NOTHING));
    add(
        new Fault(
            Kind.FREEZE,
            program.name(),
            freeze,
            () -> program.signal("STOP"),
            () -> program.signal("CONT")));
  }

  /// Returns `url` by way of a connection that can be cut and stalled.
  public String link(String name, String url) {
    var proxy = Proxy.to(url);
    closer.register(proxy::close);
    add(new Fault(Kind.CUT, name, proxy::cut, proxy::restore));
    add(new Fault(Kind.STALL, name, proxy::stall, proxy::restore));
    return proxy.url();
  }

  /// Makes a folder for a program's data. The program may give up when its disk is full.
  void giveDisk(Program owner, Path data) throws IOException, InterruptedException {
    disk(owner.name(), data, () -> owner.excuse(true));
  }

  /// Makes a folder, on a disk of its own where that is permitted.
  void disk(String name, Path data, Action beforeFilling) throws IOException, InterruptedException {
    Files.createDirectories(data);
    try {
      var disk = Disk.mount(data);
      closer.register(disk::close);
      Action fill =
          () -> {
            beforeFilling.run();
            disk.fill();
          };
      add(new Fault(Kind.FILL_DISK, name, fill, disk::free));
    } catch (IOException refused) {
      impossible.put(Kind.FILL_DISK, String.valueOf(refused.getMessage()));
    }
  }

  /// Returns the environment that gives a program a clock of its own, if that is possible.
  Map<String, String> clock(String owner) throws InterruptedException {
    try {
      var clock = WallClock.in(path(owner + ".clock"));
      add(
          new Fault(
              Kind.SET_CLOCK_BACK,
              owner,
              () -> clock.setBack(Duration.ofHours(1)),
              Action.NOTHING));
      return clock.env();
    } catch (IOException noCompiler) {
      impossible.put(Kind.SET_CLOCK_BACK, String.valueOf(noCompiler.getMessage()));
      return Map.of();
    }
  }

  void atClose(Closeable cleaning) {
    closer.register(cleaning);
  }

  /// Does a supervisor's job: starts whatever has ended, and waits until all is ready.
  public void revive() throws InterruptedException {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var outcome : threads.invokeAll(programs.stream().map(this::reviving).toList())) {
        if (outcome.state() != java.util.concurrent.Future.State.SUCCESS) {
          throw new IllegalStateException(
              outcome.exceptionNow().getMessage(), outcome.exceptionNow());
        }
      }
    }
  }

  private Callable<Program> reviving(Program program) {
    return () -> {
      Patience.until(
          program.name() + " is ready",
          () -> {
            try {
              if (program.revive()) {
                endedByThemselves.add(program.name());
              }
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
            return program.isReady();
          });
      return program;
    };
  }

  /// From now on it is an error for any program to end by itself.
  public void expectAllToLast() {
    programs.forEach(program -> program.excuse(false));
  }

  public List<Fault> faults() {
    return List.copyOf(faults);
  }

  /// The kinds of fault that this machine does not allow, each with the reason.
  public Map<Kind, String> impossible() {
    return impossible;
  }

  /// A name for each time that a program gave up, on a full disk or at its start.
  public List<String> endedByThemselves() {
    return List.copyOf(endedByThemselves);
  }

  @Override
  public synchronized void close() throws IOException {
    programs.forEach(Program::kill);
    closer.close();
  }
}
