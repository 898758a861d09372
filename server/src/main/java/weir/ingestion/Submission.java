package weir.ingestion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.access.Caller;
import weir.fault.Problem;
import weir.format.Bodies;
import weir.format.BodyOptions;
import weir.format.Format;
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
  /// The memory that one record's objects take on the way to the log, apart from its bytes.
  private static final int BYTES_PER_RECORD = 480;

  private static final int SMALL_BODY = 16 << 10;

  /// Whether reading takes so little that an event loop may do it.
  static boolean isQuickToRead(Request request) {
    return request.body().length() <= SMALL_BODY && request.header("Content-Encoding") == null;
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
    var content = inflated(request);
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
    // CSV repeats its header in every record, and each envelope is one more copy.
    request.reserve((options.format() == Format.CSV ? 8L : 1L) * content.length());
    var body = Bodies.read(content, options);
    request.reserve((long) BYTES_PER_RECORD * body.items().size());
    if (!caller.seesAll()) {
      body.items().forEach(item -> caller.requireSource(item.source()));
    }
    var items =
        source == null
            ? body.items()
            : CopiedHeaders.addTo(body.items(), pipeline.rulesFor(source).headers(), request);
    return new Submission(items, body.notes(), content, batch, deliveryId);
  }

  private static Bytes inflated(Request request) {
    var encoding = requireNonNullElse(request.header("Content-Encoding"), "identity");
    return switch (encoding.strip().toLowerCase(Locale.ROOT)) {
      case "identity", "" -> request.body();
      case "gzip", "x-gzip" -> {
        var content = Bodies.inflate(request.body());
        request.reserve(content.length());
        yield content;
      }
      default ->
          throw new Problem(
              415,
              "unsupported_encoding",
              "Send the body as it is, or with Content-Encoding: gzip.");
    };
  }
}
