package weir.ingestion;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.record.Incoming;
import weir.settlement.Watermark;
import weir.value.Json;

/// What the sender is told once the log holds all its records.
record Receipt(
    List<Incoming> items, List<String> recordIds, Watermark position, List<String> notes) {
  Map<String, @Nullable Object> toJson(boolean minimal) {
    var json = Json.object("accepted", recordIds.size());
    if (!minimal) {
      json.put("recordIds", recordIds);
    }
    json.put("position", position.toString());
    if (!notes.isEmpty()) {
      json.put("notes", notes);
    }
    return json;
  }
}
