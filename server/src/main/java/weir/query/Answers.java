package weir.query;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.cache.PageCache;
import weir.http.Reply;
import weir.http.Request;
import weir.value.Bytes;
import weir.value.Json;

/// Answers from the cache where it can, and says so in `Cache-Status` (RFC 9211).
///
/// Nothing is ever invalidated. A key holds the version of every source that the answer may draw
/// on, so a change, or a key that sees other sources, leads to another entry.
final class Answers {
  /// Rises when the shape of a reply changes, since nodes of two releases may share a cache.
  private static final int FORMAT = 1;

  private static final int LARGE_BYTES = 256 << 10;
  private static final int PIECE_BYTES = 64 << 10;

  private final PageCache cache;
  private final String catalogId;
  private final Lane sending;

  Answers(PageCache cache, String catalogId, Lane sending) {
    this.cache = cache;
    this.catalogId = catalogId;
    this.sending = sending;
  }

  /// Takes in `shape` all that the answer depends on apart from the question.
  Reply to(
      Request request,
      Question question,
      List<@Nullable Object> shape,
      Lane lane,
      Supplier<Bytes> work)
      throws InterruptedException {
    if (question.isRelative()) {
      // Nobody will ask for these very instants again.
      return reply(compute(lane, work), "fwd=bypass");
    }
    var parts =
        List.of(FORMAT, catalogId, question.view().fingerprint(), question.identity(), shape);
    var key = Hashing.sha256().hashBytes(Json.write(parts).asBuffer()).toString();
    var control = String.valueOf(request.header("Cache-Control")).toLowerCase(Locale.ROOT);
    if (control.contains("no-cache") || control.contains("no-store")) {
      return reply(compute(lane, work), "fwd=request");
    }
    var kept = cache.get(key);
    if (kept.isPresent()) {
      return reply(kept.get(), "hit");
    }
    var body = compute(lane, work);
    cache.put(key, body);
    return reply(
        body, body.length() <= PageCache.LARGEST_PAGE_BYTES ? "fwd=miss; stored" : "fwd=miss");
  }

  /// For what is read afresh every time.
  Reply uncached(Bytes json) {
    return reply(json, "fwd=bypass");
  }

  static Reply withCacheStatus(Reply reply, String status) {
    // A copy in a browser or a proxy could go back in time, or reach the holder of another key.
    return reply.with("Cache-Status", "weir; " + status).with("Cache-Control", "no-store");
  }

  private static Bytes compute(Lane lane, Supplier<Bytes> work) throws InterruptedException {
    try (var _ = lane.enter()) {
      return work.get();
    }
  }

  private Reply reply(Bytes json, String status) {
    return withCacheStatus(
        json.length() < LARGE_BYTES ? Reply.bytes(200, Reply.JSON, json) : metered(json), status);
  }

  /// Clients that read slowly could otherwise pile up large replies without bound.
  private Reply metered(Bytes json) {
    return Reply.stream(
        Reply.JSON,
        out -> {
          try (var _ = sending.enter(json.length())) {
            for (int at = 0; at < json.length(); at += PIECE_BYTES) {
              out.write(
                  json.array(), json.offset() + at, Math.min(PIECE_BYTES, json.length() - at));
            }
          }
        });
  }
}
