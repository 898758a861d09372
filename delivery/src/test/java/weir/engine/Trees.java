package weir.engine;

import java.util.Map;
import weir.settings.Setting;
import weir.value.Bytes;
import weir.value.Json;

/// Settings for tests, written as the inside of a JSON object with single quotes.
final class Trees {
  private Trees() {}

  static Setting setting(String fields, Map<String, String> env) {
    return Setting.root(Json.read(Bytes.utf8("{" + fields.replace('\'', '"') + "}")), env);
  }

  static DeliverySettings settings(String fields, Map<String, String> env) {
    var setting = setting(fields, env);
    var settings = DeliverySettings.read(setting);
    if (!setting.mistakes().isEmpty()) {
      throw new AssertionError(setting.mistakes());
    }
    return settings.orElseThrow();
  }
}
