package weir.query;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.http.Request;
import weir.http.Route.Parameter;
import weir.http.TimeParameter;
import weir.record.Names;
import weir.store.Selection;
import weir.value.Times;
import weir.where.FieldPath;
import weir.where.Where;

/// Which records a request asks about.
///
/// @param identity JSON values that, with the view's fingerprint, decide which records those are
/// @param isRelative whether `from` or `to` moves with the clock
record Question(
    View view, Selection selection, List<@Nullable Object> identity, boolean isRelative) {
  static final Parameter SOURCE =
      new Parameter(
          "source", "A name, or a pattern with *. May repeat. Default: all that the key may read.");
  static final Parameter WHERE =
      new Parameter("where", "A condition on the payload, such as celsius > 20.");
  static final Parameter BATCH =
      new Parameter("batch", "Only records that were sent in this batch.");
  static final List<Parameter> PARAMETERS =
      List.of(
          SOURCE,
          WHERE,
          BATCH,
          new Parameter(
              "from", "From this time on: ISO 8601, epoch milliseconds, or relative, as in -24h."),
          new Parameter("to", "Before this time."),
          new Parameter(
              "time",
              "The payload field to go by, or ingestedAt. Default: the source's time, if it has one."));

  /// Reads the catalog, so the store must be asked after this: a slow query could otherwise cache
  /// an old answer under a new version.
  static Question of(Request request, Views views, Instant now) {
    var from = instant(request, "from", now);
    var to = instant(request, "to", now);
    if (from != null && to != null && from.isAfter(to)) {
      throw Problem.badParameter(
          "from",
          "from (%s) is later than to (%s).".formatted(Times.format(from), Times.format(to)));
    }
    var where = where(request);
    var batch = batch(request);
    var time = request.parameter("time");
    if (time != null) {
      // A mistake is refused even if no source matches.
      var _ = FieldPath.parse(time);
    }
    var view = views.of(wanted(request), time);
    return new Question(
        view,
        new Selection(view.stored(), from, to, where, batch),
        Arrays.asList(
            String.valueOf(from), String.valueOf(to), request.parameter("where"), batch, time),
        Stream.of("from", "to")
            .flatMap(name -> request.parameters(name).stream())
            .anyMatch(TimeParameter::isRelative));
  }

  static Wanted wanted(Request request) {
    return Wanted.of(request.parameters("source"), request.caller());
  }

  static @Nullable Where where(Request request) {
    return Optional.ofNullable(request.parameter("where")).map(Where::parse).orElse(null);
  }

  static @Nullable String batch(Request request) {
    return Optional.ofNullable(request.parameter("batch")).map(Names::batch).orElse(null);
  }

  /// Whether the store may have to read many records to find a few.
  boolean mayScan() {
    return selection.where() != null
        || selection.batch() != null
        || ((selection.from() != null || selection.to() != null) && view.hasClocks());
  }

  private static @Nullable Instant instant(Request request, String name, Instant now) {
    var text = request.parameter(name);
    return text == null ? null : TimeParameter.parse(name, text, now);
  }
}
