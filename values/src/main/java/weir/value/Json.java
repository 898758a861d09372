package weir.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.ByteArrayBuilder;

/// Turns JSON into plain Java values and back, without rounding anything.
///
/// A value is null, a `Boolean`, a `String`, a number in the form that [Numbers] gives it, a `List`
/// of values, or a `Map` from names to values that keeps their order.
public final class Json {
  /// Jackson's own limits on names and numbers are lifted: the limit on a record's size holds them.
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private Json() {}

  public static JsonParser parser(Bytes json) {
    return FACTORY.createParser(
        ObjectReadContext.empty(), json.array(), json.offset(), json.length());
  }

  /// Reads one whole JSON text. Of repeated names the last wins.
  ///
  /// @throws tools.jackson.core.JacksonException if it is not JSON
  /// @throws InexactValue if it holds a number that [Numbers] refuses, or a name with half a
  ///   surrogate pair
  public static @Nullable Object read(Bytes json) {
    try (var parser = parser(json)) {
      if (parser.nextToken() == null) {
        throw new StreamReadException(parser, "Expected a JSON value, but the text is empty");
      }
      var value = read(parser);
      if (parser.nextToken() != null) {
        throw new StreamReadException(parser, "Expected the text to end after one JSON value");
      }
      return value;
    } catch (StreamReadException malformed) {
      HalfPairs.refuseInNames(json);
      throw malformed;
    }
  }

  /// Reads the value that starts at the parser's current token.
  public static @Nullable Object read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> readArray(parser);
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT ->
          parser.getStringLength() <= Numbers.LONG_DIGITS
              ? (Object) parser.getLongValue()
              : Numbers.parse(parser.getString());
      case VALUE_NUMBER_FLOAT -> Numbers.parse(parser.getString());
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case VALUE_NULL -> null;
      default -> throw new StreamReadException(parser, "Expected a JSON value");
    };
  }

  /// Reads the object whose opening brace is the parser's current token.
  public static Map<String, @Nullable Object> readObject(JsonParser parser) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    for (var name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      try {
        fields.put(name, read(parser));
      } catch (InexactValue fault) {
        throw fault.inside(name);
      }
    }
    return fields;
  }

  private static List<@Nullable Object> readArray(JsonParser parser) {
    var items = new ArrayList<@Nullable Object>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(read(parser));
    }
    return items;
  }

  /// Moves past the value that starts at the parser's current token, and returns it as it is
  /// written in `json`, the UTF-8 that the parser reads.
  public static Bytes skip(JsonParser parser, Bytes json) {
    int start = (int) parser.currentTokenLocation().getByteOffset();
    parser.skipChildren();
    parser.finishToken();
    return json.slice(start, (int) parser.currentLocation().getByteOffset());
  }

  /// An ordered object from names and values in turn: `object("a", 1, "b", null)`.
  public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
    }
    return fields;
  }

  /// Writes a value as compact UTF-8. See [#write(Object, JsonGenerator)] for what it may hold.
  public static Bytes write(@Nullable Object value) {
    return generate(out -> write(value, out));
  }

  /// Collects what `writer` generates.
  public static Bytes generate(Consumer<JsonGenerator> writer) {
    var buffer = new ByteArrayBuilder();
    try (var out = FACTORY.createGenerator(ObjectWriteContext.empty(), buffer)) {
      writer.accept(out);
    }
    return Bytes.of(buffer.toByteArray());
  }

  /// Writes a value, which may also hold an `Integer`, an `Instant`, or [Bytes] that are JSON
  /// already.
  public static void write(@Nullable Object value, JsonGenerator out) {
    switch (value) {
      case null -> out.writeNull();
      case String text -> out.writeString(text);
      case Long whole -> out.writeNumber(whole);
      case Double real -> out.writeNumber(real);
      case Boolean truth -> out.writeBoolean(truth);
      case Map<?, ?> fields -> {
        out.writeStartObject();
        fields.forEach((name, field) -> {
          out.writeName(String.valueOf(name));
          write(field, out);
        });
        out.writeEndObject();
      }
      case Collection<?> items -> {
        out.writeStartArray();
        items.forEach(item -> write(item, out));
        out.writeEndArray();
      }
      case BigDecimal decimal -> out.writeNumber(decimal);
      case Integer whole -> out.writeNumber(whole);
      case Instant time -> out.writeString(Times.format(time));
      case Bytes json -> out.writeRawValue(json.toString());
      default -> throw new IllegalArgumentException("Not a JSON value: " + value.getClass());
    }
  }
}
