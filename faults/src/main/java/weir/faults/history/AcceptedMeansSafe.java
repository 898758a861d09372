package weir.faults.history;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;

/// The log holds every acknowledged record under the id that its sender was given, and nothing of a
/// refused request.
final class AcceptedMeansSafe {
  private AcceptedMeansSafe() {}

  static void check(History history, List<String> breaches) {
    var log = new HashSet<>(history.log());
    var loggedTags = log.stream().map(History.Logged::tag).collect(toSet());
    for (var request : history.requests()) {
      var records = request.records();
      for (var reply : request.acknowledgements()) {
        for (int i = 0; i < records.size(); i++) {
          if (!log.contains(new History.Logged(records.get(i).tag(), reply.ids().get(i)))) {
            breaches.add("acknowledged, but not on the log: " + records.get(i));
          }
        }
      }
      if (request.wasRefused()) {
        records.stream()
            .filter(sent -> loggedTags.contains(sent.tag()))
            .forEach(sent -> breaches.add("refused, but on the log: " + sent));
      }
    }
  }
}
