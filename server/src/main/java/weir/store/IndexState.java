package weir.store;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import weir.record.SourcePattern;
import weir.record.StoredRecord;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// The indexes of a store, which the store itself keeps so that all nodes go by the same ones.
///
/// @param declared the indexes that writers must fill
/// @param ready those among them that cover every record, which readers may use
record IndexState(long pipelineVersion, Set<FieldIndex> declared, Set<FieldIndex> ready) {
  static final IndexState NONE = new IndexState(Long.MIN_VALUE, Set.of(), Set.of());

  static IndexState parse(String json) {
    if (json.isEmpty() || !(Json.read(Bytes.utf8(json)) instanceof Map<?, ?> state)) {
      return NONE;
    }
    return new IndexState(
        (Long) Objects.requireNonNull(state.get("pipelineVersion")),
        indexes((List<?>) Objects.requireNonNull(state.get("declared"))),
        indexes((List<?>) Objects.requireNonNull(state.get("ready"))));
  }

  String toJson() {
    var state =
        Json.object(
            "pipelineVersion", pipelineVersion, "declared", pairs(declared), "ready", pairs(ready));
    return Json.write(state).toString();
  }

  /// Gives the terms of any record. The function remembers sources, and is for one thread.
  Function<StoredRecord, Set<Term>> terms() {
    if (declared.isEmpty()) {
      return _ -> Set.of();
    }
    var fields = new HashMap<String, Set<FieldPath>>();
    return record ->
        terms(record, fields.computeIfAbsent(record.source(), source -> fields(declared, source)));
  }

  static Set<FieldPath> fields(Set<FieldIndex> indexes, String source) {
    return indexes.stream()
        .filter(index -> index.sources().matches(source))
        .map(FieldIndex::field)
        .collect(toSet());
  }

  private static Set<Term> terms(StoredRecord record, Set<FieldPath> fields) {
    var terms = new HashSet<Term>();
    var payload = fields.isEmpty() ? null : Json.read(record.payload());
    for (var field : fields) {
      var value = field.in(payload);
      for (var item : value instanceof List<?> items ? items.toArray() : new Object[] {value}) {
        if (!FieldPath.ABSENT.equals(item) && !(item instanceof List || item instanceof Map)) {
          terms.add(Term.of(record.source(), field, item));
        }
      }
    }
    return terms;
  }

  private static List<List<String>> pairs(Set<FieldIndex> indexes) {
    var pairs = new ArrayList<List<String>>();
    indexes.forEach(index -> pairs.add(List.of(index.sources().text(), index.field().toString())));
    return pairs;
  }

  private static Set<FieldIndex> indexes(List<?> pairs) {
    return pairs.stream()
        .map(pair -> (List<?>) pair)
        .map(pair ->
            new FieldIndex(
                new SourcePattern(String.valueOf(pair.get(0))),
                FieldPath.parse(String.valueOf(pair.get(1)))))
        .collect(toSet());
  }
}
