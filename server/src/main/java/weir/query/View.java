package weir.query;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.catalog.SourceState;
import weir.pipeline.PipelineVersions.Versioned;
import weir.record.RecordIds;
import weir.rules.SourceRules;
import weir.store.Order;
import weir.store.Selection;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// Some sources as they stood at one moment. Whatever takes a visit to each of them is worked out
/// once, when it is first asked for. Safe to share between threads.
final class View {
  private static final String OWN_CLOCK = "ingestedAt";

  private final List<SourceState> states;
  private final Versioned rules;
  private final @Nullable String time;
  private final Supplier<List<Selection.Source>> stored = Suppliers.memoize(this::findStored);
  private final Map<Order, Frontier> frontiers = new ConcurrentHashMap<>();
  private final Supplier<String> fingerprint = Suppliers.memoize(this::hashVersions);
  private final Supplier<Boolean> hasClocks =
      Suppliers.memoize(() -> stored().stream().anyMatch(one -> one.time() != null));
  private final Supplier<Bytes> listing = Suppliers.memoize(() -> list(states()));
  private final Supplier<List<SourceState>> recentFirst = Suppliers.memoize(this::sortByRecency);
  private final Supplier<Map<Integer, List<Selection.Source>>> byHash =
      Suppliers.memoize(
          () -> stored().stream().collect(groupingBy(one -> RecordIds.hash(one.name()))));

  View(List<SourceState> states, Versioned rules, @Nullable String time) {
    this.states = states;
    this.rules = rules;
    this.time = time;
  }

  /// In the order of their names.
  List<SourceState> states() {
    return states;
  }

  SourceRules rulesFor(String source) {
    return rules.pipeline().rulesFor(source);
  }

  /// The sources that have stored anything, as the store wants them.
  List<Selection.Source> stored() {
    return stored.get();
  }

  Frontier frontier(Order order) {
    return frontiers.computeIfAbsent(order, _ -> new Frontier(stored(), order));
  }

  /// Whether any of them goes by a payload field rather than by `ingestedAt`.
  boolean hasClocks() {
    return hasClocks.get();
  }

  View only(String source) {
    return new View(
        states.stream().filter(state -> state.name().equals(source)).toList(), rules, time);
  }

  /// The sources for which Weir could have made this id.
  List<Selection.Source> makersOf(String recordId) {
    return RecordIds.hint(recordId)
        .map(hint -> byHash.get().get(hint.sourceHash()))
        .orElse(List.of());
  }

  /// Changes whenever a query over these sources could get another answer.
  String fingerprint() {
    return fingerprint.get();
  }

  /// The reply that lists up to `limit` of these sources, by name unless `byRecency`.
  Bytes listing(boolean byRecency, int limit) {
    if (!byRecency && limit >= states.size()) {
      return listing.get();
    }
    return list(
        (byRecency ? recentFirst.get() : states).subList(0, Math.min(limit, states.size())));
  }

  Map<String, @Nullable Object> describe(SourceState state) {
    var options = rulesFor(state.name());
    var json =
        Json.object(
            "source", state.name(),
            "description", options.description().orElse(null),
            "owner", options.owner().orElse(null),
            "time", options.time().orElse(null));
    json.putAll(TallyJson.of(state.tally()));
    return json;
  }

  private List<Selection.Source> findStored() {
    return states.stream()
        .filter(state -> state.tally().counts().stored() > 0)
        .map(state ->
            new Selection.Source(
                state.name(),
                Instant.ofEpochMilli(state.tally().firstIngestedAt()),
                Instant.ofEpochMilli(state.tally().lastIngestedAt()),
                clockOf(state.name())))
        .toList();
  }

  /// A payload field that is called `ingestedAt` can still be named, in backticks.
  private @Nullable FieldPath clockOf(String source) {
    var field = time != null ? time : rulesFor(source).time().orElse(OWN_CLOCK);
    return field.equals(OWN_CLOCK) ? null : FieldPath.parse(field);
  }

  private String hashVersions() {
    var hash = Hashing.sha256().newHasher().putLong(rules.version());
    for (var state : states) {
      hash.putInt(state.name().length()).putUnencodedChars(state.name()).putLong(state.version());
    }
    return hash.hash().toString();
  }

  private List<SourceState> sortByRecency() {
    return states.stream()
        .sorted(
            Comparator.comparingLong((SourceState one) -> one.tally().lastIngestedAt()).reversed())
        .toList();
  }

  private Bytes list(List<SourceState> shown) {
    return Json.write(
        Json.object("sources", Lists.transform(shown, this::describe), "total", states.size()));
  }
}
