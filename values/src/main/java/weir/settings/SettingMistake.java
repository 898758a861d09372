package weir.settings;

import java.util.List;

/// Something wrong with the setting that `path` leads to. Positions in lists count from 0.
public record SettingMistake(List<String> path, String message) {
  /// The path as a dotted key, such as `bulk.max-records`.
  public String key() {
    return String.join(".", path);
  }

  @Override
  public String toString() {
    return path.isEmpty() ? message : key() + ": " + message;
  }
}
