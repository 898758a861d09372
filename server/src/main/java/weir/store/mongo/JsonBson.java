package weir.store.mongo;

import java.math.BigDecimal;
import org.bson.BsonReader;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.bson.types.Decimal128;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import weir.value.Json;
import weir.value.Numbers;

/// Streams a value from JSON to BSON and back. Names such as `$date` mean nothing here.
final class JsonBson {
  private JsonBson() {}

  /// Copies the value that starts at the parser's current token.
  static void toBson(JsonParser in, BsonWriter out) {
    switch (in.currentToken()) {
      case START_OBJECT -> {
        out.writeStartDocument();
        for (var name = in.nextName(); name != null; name = in.nextName()) {
          out.writeName(name);
          in.nextToken();
          toBson(in, out);
        }
        out.writeEndDocument();
      }
      case START_ARRAY -> {
        out.writeStartArray();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          toBson(in, out);
        }
        out.writeEndArray();
      }
      default -> {
        switch (Json.read(in)) {
          case null -> out.writeNull();
          case String text -> out.writeString(text);
          case Long whole when whole == whole.intValue() -> out.writeInt32(whole.intValue());
          case Long whole -> out.writeInt64(whole);
          case Double real -> out.writeDouble(real);
          case BigDecimal decimal -> out.writeDecimal128(new Decimal128(decimal));
          case Object truth -> out.writeBoolean((Boolean) truth);
        }
      }
    }
  }

  /// Copies the value whose type the reader has just read. An infinite sum comes out as text.
  static void toJson(BsonReader in, JsonGenerator out) {
    switch (in.getCurrentBsonType()) {
      case DOCUMENT -> {
        in.readStartDocument();
        out.writeStartObject();
        while (in.readBsonType() != BsonType.END_OF_DOCUMENT) {
          out.writeName(in.readName());
          toJson(in, out);
        }
        in.readEndDocument();
        out.writeEndObject();
      }
      case ARRAY -> {
        in.readStartArray();
        out.writeStartArray();
        while (in.readBsonType() != BsonType.END_OF_DOCUMENT) {
          toJson(in, out);
        }
        in.readEndArray();
        out.writeEndArray();
      }
      case STRING -> out.writeString(in.readString());
      case INT32 -> out.writeNumber(in.readInt32());
      case INT64 -> out.writeNumber(in.readInt64());
      case DOUBLE -> out.writeNumber(in.readDouble());
      case DECIMAL128 -> {
        var decimal = in.readDecimal128();
        Json.write(
            decimal.isFinite() ? Numbers.of(decimal.bigDecimalValue()) : decimal.toString(), out);
      }
      case BOOLEAN -> out.writeBoolean(in.readBoolean());
      case NULL -> {
        in.readNull();
        out.writeNull();
      }
      default ->
          throw new IllegalStateException(
              "Another program has put a " + in.getCurrentBsonType() + " into a payload");
    }
  }
}
