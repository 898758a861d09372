package weir.store;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.where.FieldPath;
import weir.where.Where;

/// Which records to read, count or delete. Start with [#of] and narrow it.
///
/// @param sources each at most once
/// @param from inclusive, by each source's clock
/// @param to exclusive, by each source's clock
public record Selection(
    List<Source> sources,
    @Nullable Instant from,
    @Nullable Instant to,
    @Nullable Where where,
    @Nullable String batch) {

  /// A source as the catalog knows it. Only records from `first` to `last` are selected.
  ///
  /// @param first no later than its oldest `ingestedAt`
  /// @param last no earlier than its newest `ingestedAt`
  /// @param time the payload field that is its clock, or null to go by `ingestedAt`
  public record Source(String name, Instant first, Instant last, @Nullable FieldPath time) {
    /// A source whose times are not known. Pages over many of these are slow.
    public static Source named(String name) {
      return new Source(
          name, Instant.ofEpochMilli(Range.EARLIEST), Instant.ofEpochMilli(Range.LATEST), null);
    }

    public Source withTime(@Nullable FieldPath field) {
      return new Source(name, first, last, field);
    }
  }

  public static Selection of(List<Source> sources) {
    return new Selection(sources, null, null, null, null);
  }

  public Selection within(List<Source> others) {
    return new Selection(others, from, to, where, batch);
  }

  public Selection between(@Nullable Instant start, @Nullable Instant end) {
    return new Selection(sources, start, end, where, batch);
  }

  public Selection matching(@Nullable Where condition) {
    return new Selection(sources, from, to, condition, batch);
  }

  public Selection inBatch(@Nullable String name) {
    return new Selection(sources, from, to, where, name);
  }
}
