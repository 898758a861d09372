package weir.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Times;

/// Writes stored records as users see them, each on one line. A payload's bytes are copied, never
/// parsed, and what neighbours share is written once. For one thread.
public final class RecordJson {
  private static final byte[] OPENING = "{\"recordId\":\"".getBytes(UTF_8);

  private @Nullable StoredRecord previous;
  private byte[] beforePayload = {};
  private byte[] afterPayload = {};

  public Bytes write(StoredRecord record) {
    return write(record, record.payload());
  }

  /// Shows `payload` in place of the record's own.
  public Bytes write(StoredRecord record, Bytes payload) {
    if (previous == null || !previous.source().equals(record.source())) {
      beforePayload =
          ("\",\"source\":" + Json.write(record.source()) + ",\"payload\":").getBytes(UTF_8);
    }
    if (previous == null || !endAlike(previous, record)) {
      afterPayload = ending(record).getBytes(UTF_8);
    }
    previous = record;
    var id = JsonStringEncoder.getInstance().quoteAsUTF8(record.recordId());
    int wrapping = OPENING.length + id.length + beforePayload.length + afterPayload.length;
    return Bytes.of(
        ByteBuffer.allocate(wrapping + payload.length())
            .put(OPENING)
            .put(id)
            .put(beforePayload)
            .put(payload.array(), payload.offset(), payload.length())
            .put(afterPayload)
            .array());
  }

  private static boolean endAlike(StoredRecord a, StoredRecord b) {
    return a.ingestedAt().equals(b.ingestedAt())
        && a.processedAt().equals(b.processedAt())
        && a.pipelineVersion() == b.pipelineVersion()
        && Objects.equals(a.batch(), b.batch());
  }

  private static String ending(StoredRecord record) {
    return ",\"ingestedAt\":\""
        + Times.format(record.ingestedAt())
        + "\",\"processedAt\":\""
        + Times.format(record.processedAt())
        + "\",\"pipelineVersion\":"
        + record.pipelineVersion()
        + (record.batch() == null ? "" : ",\"batch\":" + Json.write(record.batch()))
        + "}";
  }
}
