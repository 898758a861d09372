package weir.ingestion;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import weir.http.Request;
import weir.record.Incoming;
import weir.value.Bytes;
import weir.value.Json;

/// Copies the request headers that a source's rules name into its payloads.
final class CopiedHeaders {
  private CopiedHeaders() {}

  /// Takes a map from field names to header names. A header that is absent adds no field.
  static List<Incoming> addTo(List<Incoming> items, Map<String, String> headers, Request request) {
    var fields = new LinkedHashMap<String, String>();
    headers.forEach((field, header) ->
        Optional.ofNullable(request.header(header)).ifPresent(value -> fields.put(field, value)));
    if (fields.isEmpty()) {
      return items;
    }
    var members = Json.write(fields);

    return items.stream()
        .map(item ->
            item instanceof Incoming.Valid valid
                ? new Incoming.Valid(
                    valid.source(), valid.key(), merge(valid.payload(), members, request))
                : item)
        .toList();
  }

  // The new members go last, where they win over any of the same name. What is no object, or an
  // empty one, is left to become a dead letter.
  private static Bytes merge(Bytes payload, Bytes members, Request request) {
    try (var parser = Json.parser(payload)) {
      if (parser.nextToken() != JsonToken.START_OBJECT
          || parser.nextToken() == JsonToken.END_OBJECT) {
        return payload;
      }
    } catch (JacksonException _) {
      return payload;
    }
    request.reserve(payload.length() + members.length());
    return Bytes.of(
        ByteBuffer.allocate(payload.length() + members.length() - 1)
            .put(payload.slice(0, payload.length() - 1).asBuffer())
            .put((byte) ',')
            .put(members.slice(1, members.length()).asBuffer())
            .array());
  }
}
