package weir.catalog;

import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.log.Outgoing;
import weir.log.Topics;
import weir.record.EnvelopeReader;
import weir.value.Json;

/// The one public shape of a dead letter, on `processing-dlq` and in the API.
public final class DeadLetterJson {
  /// Room for everything but the original, however its texts are escaped.
  private static final int MAX_WRAPPING = 32 << 10;

  private DeadLetterJson() {}

  /// With the original whole.
  public static Map<String, @Nullable Object> of(DeadLetter letter) {
    return within(letter, Integer.MAX_VALUE);
  }

  /// The message for `processing-dlq`, with the original clipped if it would not fit in `maxBytes`.
  public static Outgoing message(DeadLetter letter, int maxBytes) {
    return new Outgoing(
        Topics.DEAD_LETTERS, letter.original().source(), Json.write(within(letter, maxBytes)));
  }

  private static Map<String, @Nullable Object> within(DeadLetter letter, int maxBytes) {
    var original = letter.original();
    var failure = letter.failure();
    var position = original.position();
    var json =
        Json.object(
            "id", letter.id(),
            "recordId", original.recordId(),
            "source", original.source(),
            "batch", original.batch(),
            "stage", letter.stage(),
            "delivery", letter.delivery(),
            "code", failure.code(),
            "step", failure.step(),
            "field", failure.field(),
            "error", failure.error(),
            "failedAt", failure.at(),
            "attempt", letter.attempt(),
            "state", letter.status().state().toString(),
            "changedBy", letter.status().changedBy(),
            "changedAt", letter.status().changedAt(),
            "origin",
                Json.object(
                    "topic",
                    original.topic(),
                    "partition",
                    position.partition().number(),
                    "offset",
                    position.offset()),
            "truncated", original.truncated(),
            "originalRecord", null);
    var value = original.value();
    if (value == null) {
      return json;
    }
    int room = Math.max(0, maxBytes - MAX_WRAPPING);
    if (value.length() <= room && EnvelopeReader.isJson(value)) {
      json.put("originalRecord", value);
    } else {
      int kept = Math.min(value.length(), room / 4 * 3);
      json.put(
          "originalBase64", Base64.getEncoder().encodeToString(value.slice(0, kept).toArray()));
      json.put("truncated", original.truncated() || kept < value.length());
    }
    return json;
  }
}
