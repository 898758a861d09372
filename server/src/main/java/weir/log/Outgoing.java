package weir.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// A message to append. Messages with one `key` share a partition; those with none are spread.
public record Outgoing(
    String topic, @Nullable String key, Bytes value, Map<String, String> headers) {
  public Outgoing(String topic, @Nullable String key, Bytes value) {
    this(topic, key, value, Map.of());
  }

  /// What counts against [Log#maxMessageBytes].
  public int size() {
    int bytes = value.length() + (key == null ? 0 : utf8Length(key));
    if (!headers.isEmpty()) {
      for (var header : headers.entrySet()) {
        bytes += utf8Length(header.getKey()) + utf8Length(header.getValue());
      }
    }
    return bytes;
  }

  private static int utf8Length(String text) {
    return text.getBytes(UTF_8).length;
  }
}
