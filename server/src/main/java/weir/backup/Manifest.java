package weir.backup;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import weir.fault.BadSetup;
import weir.format.RawJson;
import weir.value.Bytes;
import weir.value.Json;

/// The first entry of an archive, which says what the rest must be.
///
/// @param dataFormat the format of the data folder that was copied
/// @param sizes of every other entry, by name
public record Manifest(long dataFormat, Instant takenAt, Map<String, Long> sizes) {
  static final String NAME = "weir-backup.json";

  /// The format of the archive itself.
  private static final int FORMAT = 1;

  public long bytes() {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  Bytes toJson() {
    return Json.write(
        Json.object(
            "format", FORMAT, "dataFormat", dataFormat, "takenAt", takenAt, "files", sizes));
  }

  /// @throws BadSetup if it is from a newer Weir
  static Manifest of(RawJson json, String archive) {
    long format = json.get("format").count();
    if (format > FORMAT) {
      throw new BadSetup(
          "%s has format %d, from a newer Weir; this one reads up to %d. Use the newer Weir."
              .formatted(archive, format, FORMAT));
    }
    var sizes = new HashMap<String, Long>();
    json.get("files").members().forEach((name, size) -> sizes.put(name, size.count()));
    return new Manifest(
        json.get("dataFormat").count(), Instant.parse(json.get("takenAt").text()), sizes);
  }
}
