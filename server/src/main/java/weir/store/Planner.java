package weir.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.store.Range.Filter;
import weir.where.FieldPath;
import weir.where.Operator;
import weir.where.Where;

/// Turns a selection into ranges that do not overlap, through the index where it can.
final class Planner {
  /// Beyond this many seeks, `in` is better served by a scan.
  static final int MOST_SEEKS = 20_000;

  /// Tests on one field. Each match passes exactly one of them.
  private record Lookup(FieldPath field, List<Probe> probes) {}

  private record Probe(Where test, @Nullable Object value) {}

  private Planner() {}

  /// Ranges, and whether those that go by a term can still be trusted. Ask after each read: a
  /// pipeline that drops an index takes its terms away, and the read then finds too little.
  record Plan(List<Range> ranges, BooleanSupplier holds) {}

  /// Gives each source up to `most` ranges.
  static Plan plan(Selection selection, Indexer indexer, int most) {
    var where = selection.where();
    var lookups =
        (where == null ? Stream.<Lookup>empty() : lookups(where))
            .filter(lookup -> lookup.probes().size() <= most)
            .sorted(Comparator.comparingInt(lookup -> lookup.probes().size()))
            .toList();
    var state = lookups.isEmpty() ? IndexState.NONE : indexer.current();
    var ready = state.ready();
    var ranges = new ArrayList<Range>(selection.sources().size());
    for (var source : selection.sources()) {
      var range = Range.of(selection, source);
      if (range.isEmpty()) {
        continue;
      }
      var indexed = ready.isEmpty() ? Set.<FieldPath>of() : IndexState.fields(ready, source.name());
      var lookup =
          indexed.isEmpty()
              ? null
              : lookups.stream()
                  .filter(one -> indexed.contains(one.field()))
                  .findFirst()
                  .orElse(null);
      if (lookup == null || where == null) {
        ranges.add(range);
        continue;
      }
      for (var probe : lookup.probes()) {
        var test =
            lookup.probes().size() == 1 ? where : new Where.All(List.of(probe.test(), where));
        ranges.add(
            new Range(
                range.source(),
                range.start(),
                range.end(),
                Term.of(range.source(), lookup.field(), probe.value()),
                new Filter(test, range.filter().batch(), range.filter().during())));
      }
    }
    boolean byTerm = !ready.isEmpty() && ranges.stream().anyMatch(range -> range.term() != null);
    return new Plan(ranges, () -> !byTerm || indexer.current().equals(state));
  }

  private static Stream<Lookup> lookups(Where where) {
    return switch (where) {
      case Where.All(var parts) -> parts.stream().flatMap(Planner::lookups);
      case Where.Has(var field, var value) ->
          Stream.of(new Lookup(field, List.of(new Probe(where, value))));
      case Where.Compare _ -> choices(List.of(where));
      case Where.Any(var parts) -> choices(parts);
      case Where.Not _, Where.Exists _, Where.Contains _ -> Stream.empty();
    };
  }

  private static Stream<Lookup> choices(List<Where> parts) {
    FieldPath field = null;
    var probes = new ArrayList<Probe>();
    for (var part : Set.copyOf(parts)) {
      if (!(part instanceof Where.Compare test)
          || test.operator() != Operator.EQUAL
          || (field != null && !field.equals(test.field()))) {
        return Stream.empty();
      }
      field = test.field();
      probes.add(new Probe(test, test.literal()));
    }
    return field == null ? Stream.empty() : Stream.of(new Lookup(field, probes));
  }
}
