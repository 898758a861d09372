package weir.ingestion;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.access.Caller;
import weir.fault.Problem;
import weir.format.Bodies;
import weir.format.BodyOptions;
import weir.http.Request;
import weir.record.Incoming;
import weir.record.Names;
import weir.rules.Pipeline;
import weir.rules.Webhook;
import weir.value.Bytes;

/// A request's records, once its body has been read and its sender has been checked.
///
/// @param content the body after inflating
/// @param deliveryId the id that a webhook's sender repeats when it sends this again
record Submission(
    List<Incoming> items,
    List<String> notes,
    Bytes content,
    @Nullable String batch,
    @Nullable String deliveryId) {

  private static final int SMALL_BODY = 16 << 10;

  /// Whether reading takes so little that an event loop may do it.
  static boolean isQuickToRead(Request request) {
    return request.body().length() <= SMALL_BODY && !request.isGzipped();
  }

  /// Takes the source from the path, or null if each record names its own.
  static Submission read(Request request, @Nullable String source, Pipeline pipeline, Instant now) {
    var options =
        BodyOptions.of(
            source,
            request.header("Content-Type"),
            name -> request.parameter(requireNonNull(name)));
    var batch = request.parameter("batch");
    if (batch != null) {
      Names.batch(batch);
    }
    var content = request.body();
    if (request.isGzipped()) {
      content = Bodies.inflate(content);
      request.reserve(content.length());
    }
    var caller = request.caller();
    String deliveryId = null;
    var webhook = source == null ? Optional.<Webhook>empty() : pipeline.rulesFor(source).webhook();
    if (caller.equals(Caller.ANYONE)) {
      var verified =
          webhook
              .orElseThrow(() ->
                  new Problem(
                      401, "unauthorized", "This source is no longer a webhook. Send an API key."))
              .verify(name -> request.header(requireNonNull(name)), content, now);
      content = verified.body();
      deliveryId = verified.deliveryId();
    }
    var body = Bodies.read(content, options, request::reserve);
    if (!caller.seesAll()) {
      // A line too broken to show its source must not cost its sender the others.
      body.items().stream()
          .map(Incoming::source)
          .filter(name -> !name.equals(Names.NO_SOURCE))
          .forEach(caller::requireSource);
    }
    var items =
        source == null
            ? body.items()
            : CopiedHeaders.addTo(body.items(), pipeline.rulesFor(source).headers(), request);
    return new Submission(items, body.notes(), content, batch, deliveryId);
  }
}
