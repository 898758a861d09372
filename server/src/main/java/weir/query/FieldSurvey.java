package weir.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.store.Order;
import weir.store.RecordKey;
import weir.store.RecordStore;
import weir.store.Selection;
import weir.value.Json;
import weir.where.FieldPath;

/// The fields of a source's newest and oldest records. Both ends show what has changed over time,
/// and give the whole range of a field that only rises.
final class FieldSurvey {
  private static final int RECORDS_PER_END = 500;

  /// Payloads that use data as names have no end of fields.
  private static final int MOST_FIELDS = 2000;

  private static final int MOST_NAME_CHARACTERS = 1 << 20;

  private final Map<FieldPath, FieldProfile> fields = new LinkedHashMap<>();
  private int sampled;
  private long nameCharacters;
  private boolean truncated;

  static FieldSurvey of(RecordStore store, Selection selection) {
    var survey = new FieldSurvey();
    var seen = new HashSet<RecordKey>();
    for (var order : List.of(Order.NEWEST_FIRST, Order.OLDEST_FIRST)) {
      for (var record : store.page(selection, order, null, RECORDS_PER_END).records()) {
        if (seen.add(RecordKey.of(record))) {
          survey.sampled++;
          survey.visit(new ArrayList<>(), Json.read(record.payload()));
        }
      }
    }
    return survey;
  }

  private void visit(List<String> path, @Nullable Object value) {
    if (value instanceof Map<?, ?> members && !members.isEmpty()) {
      members.forEach((name, member) -> {
        path.add(String.valueOf(name));
        visit(path, member);
        path.removeLast();
      });
      return;
    }
    var field = new FieldPath(path);
    var profile = fields.get(field);
    if (profile == null) {
      if (fields.size() == MOST_FIELDS || nameCharacters > MOST_NAME_CHARACTERS) {
        truncated = true;
        return;
      }
      nameCharacters += field.label().length();
      profile = new FieldProfile();
      fields.put(field, profile);
    }
    profile.add(value);
  }

  Map<String, @Nullable Object> toJson(String source) {
    var described =
        fields.entrySet().stream()
            .map(field -> field.getValue().toJson(field.getKey(), sampled))
            .toList();
    return Json.object(
        "source", source, "sampled", sampled, "truncated", truncated, "fields", described);
  }
}
