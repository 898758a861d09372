package weir.faults.history;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import weir.record.Counts;

/// Works out from the log what became of each message, and holds Weir's counts against that.
final class ExactlyOneFate {
  private static final Counts STORED = new Counts(1, 0, 0, 0, 0);
  private static final Counts DUPLICATE = new Counts(0, 1, 0, 0, 0);
  private static final Counts FILTERED = new Counts(0, 0, 1, 0, 0);
  private static final Counts DEAD_LETTER = new Counts(0, 0, 0, 1, 0);

  private ExactlyOneFate() {}

  static void check(History history, List<String> breaches) {
    var stored = history.storedTags();
    var dead = history.deadTags();
    var seen = new HashSet<Long>();
    var earned = new HashMap<String, Counts>();
    for (var sent : history.logged()) {
      boolean first = seen.add(sent.tag());
      var fates = new ArrayList<Counts>();
      if (sent.kind() == Kind.UNWANTED) {
        fates.add(FILTERED);
      }
      if (stored.contains(sent.tag())) {
        fates.add(first ? STORED : DUPLICATE);
      }
      if (dead.contains(sent.tag())) {
        fates.add(first ? DEAD_LETTER : DUPLICATE);
      }
      if (first && fates.size() != 1) {
        breaches.add(fates.size() + " fates: " + sent);
      }
      fates.forEach(fate -> earned.merge(sent.source(), fate, Counts::plus));
    }
    for (long tag : Sets.difference(Sets.union(stored, dead), seen)) {
      breaches.add("has a fate, but is not on the log: tag " + tag);
    }
    for (var source : Sets.union(earned.keySet(), history.counts().keySet())) {
      var expected = earned.getOrDefault(source, Counts.NONE);
      var counted = history.counts().getOrDefault(source, Counts.NONE);
      if (!counted.equals(expected)) {
        breaches.add("miscounted: %s has %s, not %s".formatted(source, counted, expected));
      }
    }
  }
}
