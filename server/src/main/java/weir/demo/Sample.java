package weir.demo;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Json;

/// A made-up record.
record Sample(String source, Map<String, @Nullable Object> payload) {
  Map<String, @Nullable Object> toJson() {
    return Json.object("source", source, "payload", payload);
  }
}
