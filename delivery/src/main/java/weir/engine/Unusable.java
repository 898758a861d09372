package weir.engine;

import java.util.function.Supplier;
import weir.settings.Secret;

/// A secret is missing on this node, or its value does not fit where it stands. The message names
/// the setting and never the value.
public final class Unusable extends RuntimeException {
  private Unusable(String message) {
    super(message, null, false, false);
  }

  static <V> V at(String setting, Supplier<V> reading) {
    try {
      return reading.get();
    } catch (Secret.Missing | IllegalArgumentException fault) {
      throw new Unusable(setting + ": " + fault.getMessage());
    }
  }
}
