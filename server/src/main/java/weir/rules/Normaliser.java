package weir.rules;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import weir.record.Limits;
import weir.value.Bytes;
import weir.value.Excerpts;
import weir.value.InexactValue;
import weir.value.Json;

/// Defines the normal form of a payload: what both stores can keep exactly, spelled in one way.
/// [PlainScan] is a short cut to the same bytes.
final class Normaliser {
  /// Above the limit on what goes in, so that rules can add to the largest record.
  static final int MAX_BYTES = Limits.RECORD_BYTES * 3 / 2;

  // The bounds of an IEEE 754 decimal128.
  static final int MAX_DIGITS = 34;
  private static final int MAX_SCALE = 6176;
  private static final int MAX_WHOLE_DIGITS = 6145;

  private Normaliser() {}

  /// Reads a payload into a tree that the steps may change.
  static Map<String, @Nullable Object> read(Bytes payload) {
    Object value;
    try {
      value = Json.read(payload);
    } catch (InexactValue fault) {
      throw Rejection.of(fault);
    } catch (StreamConstraintsException _) {
      throw tooDeep(null);
    } catch (JacksonException fault) {
      throw new Rejection(
          "bad_json", null, "The payload cannot be read: " + fault.getOriginalMessage());
    }
    if (value == null || (value instanceof Map<?, ?> fields && fields.isEmpty())) {
      throw new Rejection("empty_record", null, "The payload is empty.");
    }
    var fields = Trees.asObject(value);
    if (fields == null) {
      throw new Rejection(
          "not_an_object",
          null,
          "The payload is " + Excerpts.describe(value) + ", but has to be an object.");
    }
    return fields;
  }

  static Bytes write(Map<String, @Nullable Object> payload) {
    if (payload.isEmpty()) {
      throw new Rejection("empty_record", null, "The payload has no field left after cleaning.");
    }
    try {
      payload.forEach((name, value) -> checkField(name, value, name, 1));
    } catch (InexactValue fault) {
      throw Rejection.of(fault);
    }
    var json = Json.write(payload);
    if (json.length() > MAX_BYTES) {
      throw new Rejection(
          "record_too_large",
          null,
          "The cleaned payload has " + json.length() + " bytes; the limit is " + MAX_BYTES + ".");
    }
    return json;
  }

  private static void checkField(String name, @Nullable Object value, String top, int depth) {
    try {
      if (name.indexOf(0) >= 0 || hasLoneSurrogate(name)) {
        throw new InexactValue("has a NUL or half a surrogate pair in its name");
      }
      check(value, top, depth);
    } catch (InexactValue fault) {
      throw fault.inside(name);
    }
  }

  /// Takes in `depth` the number of objects and arrays around `value`.
  private static void check(@Nullable Object value, String top, int depth) {
    switch (value) {
      case String text when hasLoneSurrogate(text) ->
          throw new InexactValue("holds half a surrogate pair, which is not a character");
      case BigDecimal number when number.precision() > MAX_DIGITS ->
          throw new InexactValue(
              "is a number of more than " + MAX_DIGITS + " digits; cast it to text to keep it");
      case BigDecimal number
          when number.scale() > MAX_SCALE
              || (long) number.precision() - number.scale() > MAX_WHOLE_DIGITS ->
          throw new InexactValue(
              "is a number outside 1e-6176 to 1e6144; cast it to text to keep it");
      case Map<?, ?> _, List<?> _ when depth >= Limits.NESTING -> throw tooDeep(top);
      case Map<?, ?> fields ->
          fields.forEach((name, field) -> checkField(String.valueOf(name), field, top, depth + 1));
      case List<?> items -> items.forEach(item -> check(item, top, depth + 1));
      case null, default -> {}
    }
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        return true;
      }
    }
    return false;
  }

  private static Rejection tooDeep(@Nullable String field) {
    return new Rejection(
        "too_deep", field, "The payload nests more than " + Limits.NESTING + " levels deep.");
  }
}
