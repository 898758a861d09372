package weir.catalog;

import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.format.EnvelopeReader;
import weir.log.Outgoing;
import weir.log.Topics;
import weir.record.Limits;
import weir.record.Printable;
import weir.value.Json;

/// The one public shape of a dead letter, on `processing-dlq` and in the API.
public final class DeadLetterJson {
  /// Room for the name and quotes of `originalBase64`.
  private static final int SLACK = 32;

  /// A character takes up to 12 bytes in JSON, so four texts this short leave half a message free.
  private static final int BYTES_PER_TEXT_CHARACTER = 100;

  private DeadLetterJson() {}

  /// With the original whole.
  public static Map<String, @Nullable Object> of(DeadLetter letter) {
    return within(letter, Integer.MAX_VALUE);
  }

  /// The message for `processing-dlq`, with its texts and the original clipped to fit in
  /// `maxBytes`.
  public static Outgoing message(DeadLetter letter, int maxBytes) {
    return outgoing(letter, within(letter, maxBytes));
  }

  private static Outgoing outgoing(DeadLetter letter, Map<String, @Nullable Object> json) {
    return new Outgoing(Topics.DEAD_LETTERS, letter.original().source(), Json.write(json));
  }

  private static @Nullable String clipped(@Nullable String text, int maxCharacters) {
    return text == null || text.length() <= maxCharacters
        ? text
        : Printable.of(text, maxCharacters);
  }

  private static Map<String, @Nullable Object> within(DeadLetter letter, int maxBytes) {
    var original = letter.original();
    var failure = letter.failure();
    var position = original.position();
    int longest = maxBytes / BYTES_PER_TEXT_CHARACTER;
    var json =
        Json.object(
            "id", letter.id(),
            "recordId", clipped(original.recordId(), Math.min(longest, Limits.KEY_CHARACTERS)),
            "source", original.source(),
            "batch", original.batch(),
            "stage", letter.stage(),
            "delivery", letter.delivery(),
            "code", failure.code(),
            "step", clipped(failure.step(), longest),
            "field", clipped(failure.field(), longest),
            "error", clipped(failure.error(), longest),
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
    int room = Math.max(0, maxBytes - SLACK - outgoing(letter, json).size());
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
