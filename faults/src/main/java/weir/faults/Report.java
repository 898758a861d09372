package weir.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import weir.faults.history.History;
import weir.faults.history.Promise;
import weir.faults.history.Reply;
import weir.faults.history.Request;
import weir.faults.rig.Fault;
import weir.record.Counts;

/// The figures of a run, and the verdict on each promise.
final class Report {
  private static final int BREACHES_SHOWN = 10;

  private final History history;
  private final Map<Promise, List<String>> breaches = new EnumMap<>(Promise.class);
  private final StringBuilder text = new StringBuilder();

  Report(
      Plan plan,
      Duration time,
      List<Run.Round> rounds,
      List<String> endedByThemselves,
      History history) {
    this.history = history;
    line("run", "%s, seed %d, %d s".formatted(plan.layout(), plan.seed(), time.toSeconds()));
    describeFaults(rounds);
    line("ended by themselves", tally(endedByThemselves.stream()));
    describeRequests();
    describeResults();
    for (var promise : Promise.values()) {
      judge(promise);
    }
  }

  private void describeFaults(List<Run.Round> rounds) {
    line(
        "faults",
        tally(rounds.stream().flatMap(round -> round.faults().stream()).map(Fault::kind)));
    var seconds =
        rounds.stream().mapToDouble(round -> round.recovery().toMillis() / 1e3).sorted().toArray();
    if (seconds.length > 0) {
      line(
          "recovery",
          "median %.1f s, longest %.1f s"
              .formatted(seconds[seconds.length / 2], seconds[seconds.length - 1]));
    }
  }

  private void describeRequests() {
    line(
        "attempts",
        tally(
            history.requests().stream()
                .flatMap(request -> request.replies().stream())
                .map(Report::outcome)));
    line(
        "records",
        tally(
            history.requests().stream()
                .flatMap(request ->
                    Collections.nCopies(request.records().size(), outcome(request)).stream())));
  }

  private void describeResults() {
    line("messages logged", "%,d".formatted(history.log().size()));
    line(
        "counts",
        history.counts().values().stream().reduce(Counts.NONE, Counts::plus).toJson().toString());
    line("dead letters", tally(history.deadLetters().stream().map(History.Letter::code)));
    line(
        "reads",
        tally(history.reads().stream().map(read -> read.cached() ? "cached" : "from the store")));
    long distinct = history.delivered().stream().mapToLong(History.Copy::tag).distinct().count();
    line(
        "delivered",
        "%,d, and %,d repeats".formatted(distinct, history.delivered().size() - distinct));
  }

  private void judge(Promise promise) {
    var found = promise.breachesIn(history);
    line(
        promise.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        found.isEmpty() ? "kept" : "BROKEN %,d times".formatted(found.size()));
    found.stream().limit(BREACHES_SHOWN).forEach(breach -> line("", breach));
    if (!found.isEmpty()) {
      breaches.put(promise, found);
    }
  }

  private static String outcome(Reply reply) {
    return switch (reply) {
      case Reply.Acknowledged _ -> "acknowledged";
      case Reply.Refused(var why) -> "refused (" + why + ")";
      case Reply.Unknown(var why) -> "unknown (" + why + ")";
      case Reply.Wrong _ -> "wrongly answered";
    };
  }

  private static String outcome(Request request) {
    return request.wasAcknowledged()
        ? "acknowledged"
        : request.wasRefused() ? "refused" : "left unknown";
  }

  private static String tally(Stream<?> things) {
    var counts = things.collect(groupingBy(Object::toString, TreeMap::new, counting()));
    var parts =
        counts.entrySet().stream()
            .map(count -> "%,d %s".formatted(count.getValue(), count.getKey()))
            .collect(joining(", "));
    return counts.isEmpty()
        ? "none"
        : "%,d: %s".formatted(counts.values().stream().mapToLong(count -> count).sum(), parts);
  }

  private void line(String label, String value) {
    text.append("%-24s%s%n".formatted(label, value));
  }

  History history() {
    return history;
  }

  Set<Promise> broken() {
    return breaches.keySet();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
