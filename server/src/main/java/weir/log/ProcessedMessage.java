package weir.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import weir.value.Bytes;
import weir.value.Json;

/// What a delivery needs to know of a stored record on `processed-data`.
public record ProcessedMessage(
    String recordId, String source, @Nullable String batch, Instant ingestedAt, Bytes payload) {
  /// The deliveries that named the source when the record was processed, joined by commas.
  private static final String DELIVERIES = "weir-deliveries";

  private static final String WRITER = "weir-writer";
  private static final int KEY_HASH_DIGITS = 32;

  public static Map<String, String> headers(List<String> deliveries, Writer writer) {
    return Map.of(DELIVERIES, String.join(",", deliveries), WRITER, writer.toString());
  }

  /// The message key: the source, and a hash of the key on the raw topic if that is more than the
  /// source. The key itself may come from a masked field.
  public static String key(String source, @Nullable Bytes rawKey) {
    if (rawKey == null || rawKey.equals(Bytes.of(source.getBytes(UTF_8)))) {
      return source;
    }
    var hash = Hashing.sha256().hashBytes(rawKey.asBuffer());
    return source + "/" + hash.toString().substring(0, KEY_HASH_DIGITS);
  }

  /// Whether a message key stands for a record's own key, and not for a whole source.
  public static boolean isRecordKey(Bytes key) {
    return key.length() > KEY_HASH_DIGITS && key.at(key.length() - KEY_HASH_DIGITS - 1) == '/';
  }

  public static boolean isFor(String delivery, Message message) {
    return Splitter.on(',')
        .splitToList(message.headers().getOrDefault(DELIVERIES, ""))
        .contains(delivery);
  }

  public static Optional<Writer> writer(Message message) {
    return Writer.parse(message.headers().getOrDefault(WRITER, ""));
  }

  /// Empty if `json` is no stored record.
  public static Optional<ProcessedMessage> read(Bytes json) {
    var texts = new HashMap<String, String>();
    Bytes payload = null;
    try (var parser = Json.parser(json)) {
      parser.nextToken();
      for (var name = parser.nextName(); name != null; name = parser.nextName()) {
        if (parser.nextToken() == JsonToken.VALUE_STRING) {
          texts.put(name, parser.getString());
        } else if (name.equals("payload")) {
          payload = Json.skip(parser, json);
        } else {
          parser.skipChildren();
        }
      }
      var recordId = texts.get("recordId");
      var source = texts.get("source");
      var ingestedAt = Instant.parse(texts.getOrDefault("ingestedAt", ""));
      return recordId == null || source == null || payload == null
          ? Optional.empty()
          : Optional.of(
              new ProcessedMessage(recordId, source, texts.get("batch"), ingestedAt, payload));
    } catch (JacksonException | DateTimeException _) {
      return Optional.empty();
    }
  }
}
