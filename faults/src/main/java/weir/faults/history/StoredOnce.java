package weir.faults.history;

import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/// No record is kept twice, under any id, and every attempt at a request is given the same ids.
final class StoredOnce {
  private StoredOnce() {}

  static void check(History history, List<String> breaches) {
    repeatsIn(history.stored().stream().map(History.Copy::tag))
        .forEach(tag -> breaches.add("stored twice: tag " + tag));
    repeatsIn(history.deadLetters().stream().map(History.Letter::tag))
        .forEach(tag -> breaches.add("a dead letter twice: tag " + tag));
    for (var request : history.requests()) {
      if (request.acknowledgements().stream().map(Reply.Acknowledged::ids).distinct().count() > 1) {
        breaches.add("a retry got other ids: " + request.records().getFirst());
      }
    }
  }

  private static Stream<Long> repeatsIn(Stream<Long> tags) {
    var seen = new HashSet<Long>();
    return tags.filter(tag -> !seen.add(tag));
  }
}
