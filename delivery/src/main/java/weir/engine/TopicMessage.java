package weir.engine;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import weir.value.Bytes;
import weir.value.Json;

/// What a message on anyone's topic holds for delivery.
public sealed interface TopicMessage {
  /// One JSON value, without the `{schema, payload}` wrapper that Kafka Connect may have added.
  record Content(Bytes json) implements TopicMessage {}

  /// A tombstone or a JSON null.
  record Nothing() implements TopicMessage {}

  record NotJson(Refusal refusal) implements TopicMessage {}

  static TopicMessage read(@Nullable Bytes value) {
    if (value == null) {
      return new Nothing();
    }
    try (var parser = Json.parser(value)) {
      if (parser.nextToken() == null || parser.currentTokenLocation().getByteOffset() < 0) {
        return notJson("it is empty, or not in UTF-8");
      }
      var content = unwrap(parser, value);
      if (parser.nextToken() != null) {
        return notJson("more follows its first value");
      }
      return content.at(0) == 'n' ? new Nothing() : new Content(content);
    } catch (JacksonException fault) {
      var at = fault.getLocation();
      return notJson(
          at == null ? "it nests too deeply" : "it breaks at byte " + at.getByteOffset());
    }
  }

  private static Bytes unwrap(JsonParser parser, Bytes value) {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      return Json.skip(parser, value);
    }
    int start = (int) parser.currentTokenLocation().getByteOffset();
    Bytes payload = null;
    boolean hasSchema = false;
    int fields = 0;
    for (var name = parser.nextName(); name != null; name = parser.nextName(), fields++) {
      var token = parser.nextToken();
      if (name.equals("payload")) {
        payload = Json.skip(parser, value);
      } else {
        hasSchema |=
            name.equals("schema")
                && (token == JsonToken.START_OBJECT || token == JsonToken.VALUE_NULL);
        parser.skipChildren();
      }
    }
    return payload != null && hasSchema && fields == 2
        ? payload
        : value.slice(start, (int) parser.currentLocation().getByteOffset());
  }

  private static TopicMessage notJson(String why) {
    return new NotJson(new Refusal("not_json", null, "The message is not JSON: " + why + "."));
  }
}
