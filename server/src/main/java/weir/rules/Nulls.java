package weir.rules;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What becomes of top-level null fields before the steps run.
enum Nulls {
  DROP,
  KEEP,
  REJECT;

  void applyTo(Map<String, @Nullable Object> payload) {
    switch (this) {
      case DROP -> payload.values().removeIf(Objects::isNull);
      case KEEP -> {}
      case REJECT ->
          payload.forEach((name, value) -> {
            if (value == null) {
              throw new Rejection(
                  "null_field", name, name + " is null, and this source has nulls: reject.");
            }
          });
    }
  }
}
