package weir.log;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// A message to append. Messages with one `key` share a partition; those with none are spread.
public record Outgoing(
    String topic, @Nullable String key, Bytes value, Map<String, String> headers) {
  public Outgoing(String topic, @Nullable String key, Bytes value) {
    this(topic, key, value, Map.of());
  }
}
