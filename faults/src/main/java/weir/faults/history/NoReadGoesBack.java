package weir.faults.history;

import com.google.common.collect.Sets;
import java.util.List;

/// A query returns all that had settled when it began.
final class NoReadGoesBack {
  private NoReadGoesBack() {}

  static void check(History history, List<String> breaches) {
    for (var read : history.reads()) {
      var missed = Sets.difference(read.settled(), read.returned());
      if (!missed.isEmpty()) {
        breaches.add(
            "a stale page from the %s lacks tags %s"
                .formatted(read.cached() ? "cache" : "store", missed));
      }
    }
  }
}
