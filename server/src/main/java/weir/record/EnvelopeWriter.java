package weir.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Times;

/// Wraps the records of one request in their envelopes. A payload's bytes are copied, never parsed.
public final class EnvelopeWriter {
  /// More than an invalid line's envelope needs for all but the line.
  private static final int WRAPPING = 16 << 10;

  private static final byte[] OPENING = "{\"recordId\":\"".getBytes(UTF_8);
  private static final Bytes NO_PAYLOAD = Bytes.utf8("null");

  private final String sharedMembers;
  private final int maxBytes;
  private String source = "";
  private byte[] afterId = {};

  /// Takes the members that all the records share, and the size to which an invalid line is
  /// clipped.
  public EnvelopeWriter(Instant ingestedAt, @Nullable String batch, boolean webhook, int maxBytes) {
    this.sharedMembers =
        member("ingestedAt", Times.format(ingestedAt))
            + member("batch", batch)
            + (webhook ? ",\"webhook\":true" : "");
    this.maxBytes = maxBytes;
  }

  /// Takes an id that needs no escaping, and the record's key if it has one.
  public Bytes write(String recordId, Incoming item, @Nullable String key) {
    return switch (item) {
      case Incoming.Valid valid ->
          write(recordId, item.source(), member("key", key), valid.payload());
      case Incoming.Invalid invalid ->
          write(recordId, item.source(), ",\"invalid\":" + describe(invalid), NO_PAYLOAD);
    };
  }

  // The payload comes last, so that a reader who fails on it still knows whose it is.
  private Bytes write(String recordId, String itemSource, String ownMembers, Bytes payload) {
    if (!itemSource.equals(source)) {
      source = itemSource;
      afterId = ('"' + member("source", source) + sharedMembers).getBytes(UTF_8);
    }
    var id = recordId.getBytes(UTF_8);
    var beforePayload =
        ownMembers.isEmpty()
            ? PAYLOAD
            : com.google.common.primitives.Bytes.concat(ownMembers.getBytes(UTF_8), PAYLOAD);
    return Bytes.of(
        ByteBuffer.allocate(
                OPENING.length
                    + id.length
                    + afterId.length
                    + beforePayload.length
                    + payload.length()
                    + 1)
            .put(OPENING)
            .put(id)
            .put(afterId)
            .put(beforePayload)
            .put(payload.array(), payload.offset(), payload.length())
            .put((byte) '}')
            .array());
  }

  private static final byte[] PAYLOAD = ",\"payload\":".getBytes(UTF_8);

  private Bytes describe(Incoming.Invalid invalid) {
    int room = Math.max(0, maxBytes - WRAPPING) / 4 * 3;
    var line = invalid.line().slice(0, Math.min(invalid.line().length(), room));
    var json =
        Json.object(
            "code",
            invalid.code(),
            "error",
            Printable.of(invalid.error(), 1000),
            "truncated",
            invalid.truncated() || line.length() < invalid.line().length());
    var asText =
        Utf8.isWellFormed(line.array(), line.offset(), line.length())
            ? Json.write(line.toString())
            : null;
    // Escapes can make text six times its size, where base64 adds only a third.
    if (asText != null && asText.length() <= Math.min(room, Limits.INVALID_LINE_BYTES / 3 * 4)) {
      json.put("line", asText);
    } else {
      json.put("lineBase64", Base64.getEncoder().encodeToString(line.toArray()));
    }
    return Json.write(json);
  }

  private static String member(String name, @Nullable String text) {
    return text == null ? "" : ",\"" + name + "\":" + Json.write(text);
  }
}
