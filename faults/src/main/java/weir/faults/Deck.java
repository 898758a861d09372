package weir.faults;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import weir.faults.rig.Fault;
import weir.faults.rig.Fault.Kind;

/// Deals faults in a seeded order. Each pass holds every kind, and within a kind every target comes
/// up before any comes again.
final class Deck implements Schedule {
  private static final int MOST_AT_ONCE = 3;

  /// A kill can land in the most places, so a pass holds more of them.
  private static final int EXTRA_KILLS = 2;

  /// One target cannot have two faults of a set at once.
  private static final List<Set<Kind>> RIVALS =
      List.of(
          Set.of(Kind.CUT, Kind.STALL),
          Set.of(Kind.FREEZE, Kind.TERMINATE, Kind.KILL, Kind.LOCK_STORE),
          Set.of(Kind.FILL_DISK, Kind.LOCK_STORE));

  private final Random random;
  private final Map<Kind, List<Fault>> all;
  private final Map<Kind, List<Fault>> undealt = new EnumMap<>(Kind.class);
  private final List<Fault> pass = new ArrayList<>();
  private final long records;
  private int due;

  /// Deals `count` faults, and more for as long as fewer than `records` are acknowledged.
  Deck(List<Fault> faults, int count, long records, Random random) {
    this.due = count;
    this.records = records;
    this.random = random;
    all =
        faults.stream()
            .collect(groupingBy(Fault::kind, TreeMap::new, java.util.stream.Collectors.toList()));
  }

  @Override
  public List<Fault> next(long acknowledgedRecords) {
    if (all.isEmpty() || (due <= 0 && acknowledgedRecords >= records)) {
      return List.of();
    }
    var hand = new ArrayList<Fault>();
    int size = 1 + random.nextInt(MOST_AT_ONCE);
    while (hand.size() < size) {
      var next = peek();
      if (hand.stream().anyMatch(fault -> clash(fault, next))) {
        break;
      }
      hand.add(pass.removeLast());
    }
    due -= hand.size();
    hand.sort(Comparator.comparing(Fault::kind));
    return List.copyOf(hand);
  }

  private static boolean clash(Fault a, Fault b) {
    var both = EnumSet.of(a.kind(), b.kind());
    return both.equals(EnumSet.of(Kind.RECREATE_TOPIC))
        || (a.target().equals(b.target())
            && RIVALS.stream().anyMatch(rivals -> rivals.containsAll(both)));
  }

  private Fault peek() {
    if (pass.isEmpty()) {
      all.keySet().forEach(this::draw);
      if (all.containsKey(Kind.KILL)) {
        Collections.nCopies(EXTRA_KILLS, Kind.KILL).forEach(this::draw);
      }
      Collections.shuffle(pass, random);
    }
    return pass.getLast();
  }

  private void draw(Kind kind) {
    var left = undealt.computeIfAbsent(kind, _ -> new ArrayList<>());
    if (left.isEmpty()) {
      left.addAll(all.getOrDefault(kind, List.of()));
      Collections.shuffle(left, random);
    }
    pass.add(left.removeLast());
  }
}
