package weir.faults.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Every stored record arrives under its own id. Within a key they first arrive in log order, and
/// the newest is the last word, whatever is sent again in between.
final class DeliveredInOrder {
  private DeliveredInOrder() {}

  static void check(History history, List<String> breaches) {
    var sentByTag = history.sentByTag();
    var storedIds =
        history.stored().stream()
            .collect(toMap(History.Copy::tag, History.Copy::id, (id, _) -> id));
    var arrivals = new ArrayList<Sent>();
    for (var copy : history.delivered()) {
      var sent = sentByTag.get(copy.tag());
      if (sent == null || sent.key() == null || !copy.id().equals(storedIds.get(copy.tag()))) {
        breaches.add("delivered, but not stored for delivery under this id: " + copy);
      } else {
        arrivals.add(sent);
      }
    }
    var arrived = arrivals.stream().map(Sent::tag).collect(toSet());
    var logged = history.logged();
    logged.stream()
        .filter(sent ->
            sent.key() != null
                && storedIds.containsKey(sent.tag())
                && !arrived.contains(sent.tag()))
        .forEach(sent -> breaches.add("never delivered: " + sent));

    var logOrder = byKey(logged.stream().filter(sent -> arrived.contains(sent.tag())).distinct());
    byKey(arrivals.stream())
        .forEach((key, tags) -> {
          var expected = logOrder.getOrDefault(key, List.of());
          if (!tags.stream().distinct().toList().equals(expected)) {
            breaches.add("out of order: key " + key);
          } else if (!tags.getLast().equals(expected.getLast())) {
            breaches.add("an older record is the last word: key " + key);
          }
        });
  }

  /// Leaves out the records that may have come by a replay, which is outside the order.
  private static Map<String, List<Long>> byKey(Stream<Sent> records) {
    return records
        .filter(sent -> sent.kind() != Kind.MENDABLE)
        .collect(
            groupingBy(
                sent -> String.valueOf(sent.key()),
                java.util.stream.Collectors.mapping(
                    Sent::tag, java.util.stream.Collectors.toList())));
  }
}
