package weir.faults.history;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import weir.record.Counts;

/// All that a run sent, and all that Weir showed for it once nothing was left to do.
///
/// @param log the raw topic as a plain Kafka consumer read it, without the copies made by replays
/// @param deadLetters the open ones
/// @param delivered in the order of arrival
public record History(
    List<Request> requests,
    List<Logged> log,
    List<Copy> stored,
    List<Letter> deadLetters,
    Map<String, Counts> counts,
    List<Read> reads,
    List<Copy> delivered) {

  public record Logged(long tag, UUID id) {}

  /// A record that came out of Weir.
  public record Copy(long tag, UUID id, long fingerprint) {}

  public record Letter(long tag, String code, @Nullable String field) {}

  /// A query: the tags that were known to have settled when it began, and those that it returned.
  public record Read(Set<Long> settled, Set<Long> returned, boolean cached) {}

  Map<Long, Sent> sentByTag() {
    return requests.stream()
        .flatMap(request -> request.records().stream())
        .collect(toMap(Sent::tag, sent -> sent));
  }

  /// The record of each message, in log order and with its repeats.
  List<Sent> logged() {
    var sent = sentByTag();
    return log.stream().map(message -> sent.get(message.tag())).filter(Objects::nonNull).toList();
  }

  Set<Long> storedTags() {
    return stored.stream().map(Copy::tag).collect(toSet());
  }

  Set<Long> deadTags() {
    return deadLetters.stream().map(Letter::tag).collect(toSet());
  }
}
